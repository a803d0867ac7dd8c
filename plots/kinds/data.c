/* Dependence on the dataset. */
#include <math.h>

#include "plots/kinds/along.h"
#include "plots/kinds/kinds.h"
#include "support/alloc.h"

/* The family of all the rows, or nothing. */
static label shared_family(rows from) {
    label family = family_of(from.items[0], FIELD_DATA);
    for (size_t i = 1; i < from.count; i++)
        if (from.items[i]->field[FIELD_DATA] != from.items[i - 1]->field[FIELD_DATA] &&
            !same(family_of(from.items[i], FIELD_DATA).chars, family.chars))
            return (label){0};
    return family;
}

static label data_title(label family) {
    static const char *const titles[][2] = {{"", "dataset"},
                                            {"keep", "share kept (%)"},
                                            {"runs", "mean run length"},
                                            {"compressible", "compressible lines (%)"}};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        if (same(family.chars, titles[i][0]))
            return make_label("%s", titles[i][1]);
    return family;
}

static bool build_data(const slice *from, chart *drawn) {
    label family = shared_family(from->rows), title = data_title(family);
    drawn->title = make_label("%s: throughput by %s", from->problem, title.chars);
    add_throughput_along(drawn, from, title, !*family.chars);
    return true;
}

/* The rung that does the same job on plain data, as gpu/raw does. */
static const series *find_raw(const panel *shown) {
    for (size_t i = 0; i < shown->count; i++)
        if (ends_with(shown->series[i].name.chars, "/raw"))
            return &shown->series[i];
    return NULL;
}

static void divide_by(series *line, const series *raw) {
    size_t kept = 0;
    for (size_t i = 0; i < line->count; i++)
        for (size_t k = 0; k < raw->count; k++) {
            point at = line->points[i];
            double by = raw->points[k].y;
            if (raw->points[k].x == at.x && by > 0) {
                line->points[kept++] = (point){at.x, at.y / by, at.low / by, at.high / by};
                break;
            }
        }
    line->count = kept;
}

static void make_relative(panel *shown, const series *raw) {
    for (size_t i = 0; i < shown->count; i++)
        if (&shown->series[i] != raw)
            divide_by(&shown->series[i], raw);
    divide_by(&shown->series[raw - shown->series], raw);
    shown->level = 1;
    shown->remark = make_label("a loss in the shaded part");
    shown->y.title = make_label("speed over %s", raw->name.chars);
}

static bool build_gain(const slice *from, chart *drawn) {
    label family = shared_family(from->rows), title = data_title(family);
    drawn->title = make_label("%s: gain and loss by %s", from->problem, title.chars);
    for (int gpu = 0; gpu < 2; gpu++) {
        rows timed = like_for_like(from, gpu);
        panel *shown = add_panel_along(drawn, timed, FIELD_DATA, title, !*family.chars);
        const series *raw = shown ? find_raw(shown) : NULL;
        if (raw)
            make_relative(shown, raw);
        else if (shown)
            drop_last_panel(drawn);
        rows_free(&timed);
    }
    /* Each side is measured by its own raw rung, so they share a scale but not a panel. */
    double highest = 0;
    for (size_t i = 0; i < drawn->count; i++)
        highest = fmax(highest, y_extent(&drawn->panels[i]).high);
    for (size_t i = 0; i < drawn->count; i++)
        fit_linear(&drawn->panels[i].y, highest, "×");
    return true;
}

/* Whether its family has both a lower and a higher member among the datasets. */
static bool is_inner(const groups *datasets, const saved_row *row) {
    label family = family_of(row, FIELD_DATA);
    bool lower = false, higher = false;
    double own, other;
    if (!number_in(row, FIELD_DATA, &own))
        return false;
    for (size_t i = 0; i < datasets->count && !(lower && higher); i++) {
        const saved_row *member = datasets->items[i].items[0];
        if (number_in(member, FIELD_DATA, &other) &&
            same(family_of(member, FIELD_DATA).chars, family.chars)) {
            lower |= other < own;
            higher |= other > own;
        }
    }
    return lower && higher;
}

/* A family has a chart of its own, so where names would crowd the axis its ends stand for it. */
static bool build_mixture(const slice *from, chart *drawn, chart_builder *build) {
    enum { UNCROWDED = 4 };
    if (*shared_family(from->rows).chars)
        return false;
    groups datasets = group_rows(from->rows, FIELD_BIT(FIELD_DATA));
    slice thinned = {from->run, {0}, from->along, from->problem, from->sides_apart};
    for (size_t i = 0; i < datasets.count; i++)
        if (datasets.count > UNCROWDED && is_inner(&datasets, datasets.items[i].items[0]))
            strings_add_once(&drawn->subtitles, "Only the ends of a family of datasets are shown");
        else
            rows_add_all(&thinned.rows, datasets.items[i]);
    bool built = thinned.rows.count && build(&thinned, drawn);
    rows_free(&thinned.rows);
    groups_free(&datasets);
    return built;
}

static bool build_mixed_data(const slice *from, chart *drawn) {
    return build_mixture(from, drawn, build_data);
}

static bool build_mixed_gain(const slice *from, chart *drawn) {
    return build_mixture(from, drawn, build_gain);
}

/* One chart for each family of datasets, along its number, and one with datasets as categories. */
static void chart_datasets(const subject *about, const char *name, chart_builder *of_family,
                           chart_builder *of_mixture) {
    strings families = families_in(about->rows, FIELD_DATA);
    for (size_t f = 0; f < families.count; f++) {
        rows members = rows_of_family(about->rows, FIELD_DATA, families.items[f]);
        chart_slices(about, members,
                     &(recipe){make_label("%s %s", name, families.items[f]), FIELD_DATA,
                               .build = of_family});
        rows_free(&members);
    }
    chart_slices(about, about->rows,
                 &(recipe){make_label("%s", name), FIELD_DATA, .build = of_mixture});
    strings_free(&families);
}

void find_data(const subject *about) {
    chart_datasets(about, "data", build_data, build_mixed_data);
}

void find_gain(const subject *about) {
    for (size_t i = 0; i < about->rows.count; i++)
        if (ends_with(about->rows.items[i]->field[FIELD_RUNG], "/raw")) {
            chart_datasets(about, "gain", build_gain, build_mixed_gain);
            return;
        }
}
