#include "plots/kinds/along.h"

enum { MOST_CATEGORIES = 10 };

scale scale_of(rows timed, size_t field, bool as_categories, chart *drawn) {
    rows applying = {0};
    for (size_t i = 0; i < timed.count; i++)
        if (*timed.items[i]->field[field])
            rows_add(&applying, timed.items[i]);
    scale made = {field, best_along(applying, field), true};
    rows_free(&applying);
    double ignored;
    for (size_t i = 0; i < made.values.count; i++)
        made.numeric &= number_in(made.values.items[i], field, &ignored);
    if (!made.numeric && made.values.count > MOST_CATEGORIES) {
        strings_add_once(&drawn->subtitles, make_label("The first %d of %zu values are shown",
                                                       MOST_CATEGORIES, made.values.count)
                                                .chars);
        made.values.count = MOST_CATEGORIES;
    }
    /* A switch has nothing between off and on. */
    bool is_switch = made.values.count == 2 && same(made.values.items[0]->field[field], "0") &&
                     same(made.values.items[1]->field[field], "1");
    made.numeric &= !as_categories && !is_switch;
    return made;
}

bool place_on(const scale *along, const saved_row *row, double *x) {
    if (along->numeric)
        return number_in(row, along->field, x);
    for (size_t i = 0; i < along->values.count; i++)
        if (along->values.items[i]->field[along->field] == row->field[along->field]) {
            *x = (double)i;
            return true;
        }
    return false;
}

void fit_scale(axis *fitted, const scale *along, label title) {
    fitted->title = title;
    for (size_t i = 0; i < along->values.count; i++) {
        const saved_row *row = along->values.items[i];
        double x = 0;
        place_on(along, row, &x);
        add_tick(fitted, x,
                 along->numeric ? make_label("%.10g", x)
                                : make_label("%s", row->field[along->field]),
                 (label){0});
    }
    if (along->numeric)
        fit_values(fitted);
    else
        fit_categories(fitted);
}

rows hold_other_knobs(const saved_run *run, rows rung, field_set axes, chart *drawn) {
    field_set others = differing_fields(run, rung) & run->knob_fields & ~axes;
    groups points = group_rows(rung, axes), settings = group_rows(rung, others);
    size_t most = 0;
    for (size_t i = 0; i < settings.count; i++)
        most = settings.items[i].count > most ? settings.items[i].count : most;
    /* With one row a point, the other knobs were not swept but only followed. */
    bool choice = others && most >= 2 && points.count < rung.count;
    const saved_row *best = NULL;
    for (size_t i = 0; i < settings.count && choice; i++) {
        const saved_row *own = fastest_row(settings.items[i]);
        if (2 * settings.items[i].count > most && faster_row(best, own) != best)
            best = own, rung = settings.items[i];
    }
    if (best) {
        label held = make_label("%s at %s", shorten(best->field[FIELD_RUNG], 24).chars,
                                case_in_words(run, best, others).chars);
        size_t last = drawn->subtitles.count - 1;
        if (starts_with(drawn->subtitles.items[last], "Held fixed: "))
            replace_subtitle(
                drawn, last,
                shorten(make_label("%s; %s", drawn->subtitles.items[last], held.chars).chars, 240));
        else
            strings_add(&drawn->subtitles, make_label("Held fixed: %s", held.chars).chars);
    }
    rows kept = {0};
    rows_add_all(&kept, rung);
    groups_free(&settings);
    groups_free(&points);
    return kept;
}

void add_lines_along(panel *shown, const groups *rungs, const scale *along,
                     point (*point_of)(double x, const saved_row *row)) {
    for (size_t r = 0; r < rungs->count; r++) {
        rows best = best_along(rungs->items[r], along->field);
        series *line = add_rung_series(shown, rungs->items[r].items[0]);
        double x;
        for (size_t i = 0; i < best.count; i++)
            if (place_on(along, best.items[i], &x))
                add_point(line, point_of(x, best.items[i]));
        sort_points(line);
        rows_free(&best);
    }
}

void add_flat_line(panel *shown, const saved_row *row, point level) {
    extent span = x_extent(shown);
    series *line = add_rung_series(shown, row);
    line->reference = true;
    level.x = span.low;
    add_point(line, level);
    level.x = span.high;
    add_point(line, level);
}

/* A rung that ran at one value says nothing about the field, unless no rung ran at more. */
static rows without_lone_points(rows timed, size_t field, chart *drawn) {
    groups rungs = group_rows(timed, FIELD_BIT(FIELD_RUNG));
    rows kept = {0};
    for (size_t r = 0; r < rungs.count; r++) {
        rows values = best_along(rungs.items[r], field);
        if (values.count >= 2)
            rows_add_all(&kept, rungs.items[r]);
        rows_free(&values);
    }
    groups_free(&rungs);
    if (!kept.count)
        rows_add_all(&kept, timed);
    if (kept.count < timed.count)
        strings_add_once(&drawn->subtitles, "Rungs with only one point are left out");
    return kept;
}

panel *add_panel_along(chart *drawn, rows timed, size_t field, label title, bool as_categories) {
    rows lines = without_lone_points(timed, field, drawn);
    scale along = scale_of(lines, field, as_categories, drawn);
    panel *shown = NULL;
    if (along.values.count >= 2) {
        groups rungs = rungs_that_fit(lines, MOST_LINES, drawn);
        shown = add_side_panel(drawn, lines);
        add_lines_along(shown, &rungs, &along, throughput_point);
        fit_scale(&shown->x, &along, title);
        groups_free(&rungs);
    }
    rows_free(&along.values);
    rows_free(&lines);
    return shown;
}

void add_throughput_along(chart *drawn, const slice *from, label title, bool as_categories) {
    rows sides[] = {like_for_like(from, false), like_for_like(from, true)};
    join_if_few(from, sides);
    for (size_t i = 0; i < 2; i++) {
        panel *shown = add_panel_along(drawn, sides[i], from->along, title, as_categories);
        if (shown)
            fit_throughput(shown, sides[i].items[0], true);
        rows_free(&sides[i]);
    }
}
