/* Throughput against one of a problem's parameters. The others stay fixed where they can, but
 * some values force them to move, as 65,536 bins need wider samples; the subtitle then says so. */
#include "plots/kinds/along.h"
#include "plots/kinds/kinds.h"

/* The rows whose other parameters stay fixed over the most values. */
static rows find_anchor(const groups *combinations, size_t field) {
    size_t best = 0, most = 0;
    for (size_t i = 0; i < combinations->count; i++) {
        size_t values = count_values(combinations->items[i], field);
        if (values > most)
            best = i, most = values;
    }
    return combinations->items[best];
}

static int distance(const slice *from, const saved_row *a, const saved_row *b, field_set others) {
    const saved_row *both[] = {a, b};
    return __builtin_popcountll(differing_fields(from->run, (rows){both, 2}) & others);
}

/* For each value, the rows whose other parameters are nearest to the anchor's. */
static rows nearest_rows(const slice *from, const saved_row *anchor, field_set others) {
    rows chosen = {0};
    groups values = group_rows(from->rows, FIELD_BIT(from->along));
    for (size_t v = 0; v < values.count; v++) {
        groups options = group_rows(values.items[v], others);
        rows nearest = {0};
        for (size_t i = 0; i < options.count; i++) {
            const saved_row *row = fastest_row(options.items[i]);
            if (row && *row->field[from->along] &&
                (!nearest.count || distance(from, row, anchor, others) <
                                       distance(from, nearest.items[0], anchor, others)))
                nearest = options.items[i];
        }
        rows_add_all(&chosen, nearest);
        groups_free(&options);
    }
    groups_free(&values);
    return chosen;
}

static void state_others(const slice *from, chart *drawn, rows chosen) {
    field_set fields = from->run->case_fields & ~FIELD_BIT(from->along);
    field_set others = differing_fields(from->run, chosen) & fields;
    replace_subtitle(drawn, SUBTITLE_CASE,
                     case_in_words(from->run, chosen.items[0], fields & ~others));
    groups combinations = group_rows(chosen, others);
    text said = {0};
    for (size_t c = 0; c < combinations.count; c++) {
        rows values = best_along(combinations.items[c], from->along);
        text_add(&said, c ? "; " : "");
        describe_fields(&said, from->run, combinations.items[c].items[0], others);
        for (size_t i = 0; i < values.count && combinations.count > 1; i++)
            text_addf(&said, "%s%s", i ? ", " : " for ", values.items[i]->field[from->along]);
        rows_free(&values);
    }
    if (said.length)
        strings_add(&drawn->subtitles, shorten(said.chars, 200).chars);
    text_free(&said);
    groups_free(&combinations);
}

static bool build_parameter(const slice *from, chart *drawn) {
    const saved_run *run = from->run;
    const char *name = run->field_names.items[from->along];
    field_set others =
        differing_fields(run, from->rows) & run->case_fields & ~FIELD_BIT(from->along);
    groups combinations = group_rows(from->rows, others);
    rows anchor = find_anchor(&combinations, from->along);
    rows chosen = nearest_rows(from, anchor.items[0], others);
    double ignored;
    bool numeric = number_in(anchor.items[0], from->along, &ignored);
    if (chosen.items && (count_values(anchor, from->along) >= 2 ||
                         (numeric && count_values(chosen, from->along) >= 3))) {
        strings families = families_in(chosen, from->along);
        label title = families.count == 1 ? make_label("%s (%s)", name, families.items[0])
                                          : make_label("%s", name);
        drawn->title = make_label("%s: throughput by %s", from->problem, title.chars);
        add_throughput_along(drawn,
                             &(slice){run, chosen, from->along, .sides_apart = from->sides_apart},
                             title, families.count > 1);
        state_others(from, drawn, chosen);
        strings_free(&families);
    }
    rows_free(&chosen);
    groups_free(&combinations);
    return true;
}

static void chart_parameter(const subject *about, rows from, size_t field, const char *family) {
    const saved_run *run = about->run;
    field_set parameters = FIELD_BIT(run->first_knob) - FIELD_BIT(FIXED_FIELDS);
    label name =
        make_label("parameter %s%s%s", run->field_names.items[field], *family ? " " : "", family);
    chart_slices(about, from,
                 &(recipe){name, field, about->every_case ? 0 : parameters, build_parameter});
}

/* Values such as even:4 and even:16 are a family, which has a chart of its own along its number.
 * Failing that, the values share one. */
static void chart_each_family(const subject *about, size_t field) {
    strings families = families_in(about->rows, field);
    size_t charted = about->found->count;
    for (size_t f = 0; f < families.count; f++) {
        rows members = rows_of_family(about->rows, field, families.items[f]);
        chart_parameter(about, members, field, families.items[f]);
        rows_free(&members);
    }
    if (about->found->count == charted)
        chart_parameter(about, about->rows, field, "");
    strings_free(&families);
}

void find_parameters(const subject *about) {
    field_set varying = differing_fields(about->run, about->rows);
    for (size_t field = FIXED_FIELDS; field < about->run->first_knob; field++)
        if (varying & FIELD_BIT(field))
            chart_each_family(about, field);
}
