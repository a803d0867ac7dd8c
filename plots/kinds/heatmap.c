/* One rung's time over two knobs. */
#include "plots/kinds/along.h"
#include "plots/kinds/kinds.h"

enum { MOST_RUNGS = 4 };

/* The knob with the most values besides `other`, or 0 if none has two. */
static size_t widest_knob(const saved_run *run, rows from, size_t other) {
    size_t widest = 0, most = 1;
    field_set varying = differing_fields(run, from) & run->knob_fields & ~FIELD_BIT(other);
    for (size_t knob = run->first_knob; knob < run->field_names.count; knob++) {
        if (!(varying & FIELD_BIT(knob)))
            continue;
        rows values = best_along(from, knob);
        if (values.count > most)
            widest = knob, most = values.count;
        rows_free(&values);
    }
    return widest;
}

static void add_cells(panel *shown, rows timed, const scale *across, const scale *up) {
    const saved_row *best = fastest_row(timed);
    series *map = add_rung_series(shown, best);
    groups cells = group_rows(timed, FIELD_BIT(across->field) | FIELD_BIT(up->field));
    for (size_t i = 0; i < cells.count; i++) {
        const saved_row *row = fastest_row(cells.items[i]);
        double ratio = row->median_s / best->median_s;
        point cell = {.low = ratio, .high = ratio, .best = row == best};
        if (place_on(across, row, &cell.x) && place_on(up, row, &cell.y)) {
            add_point(map, cell);
            strings_add(&map->cells, time_label(row->median_s).chars);
        }
    }
    groups_free(&cells);
}

static bool build_heatmap(const slice *from, chart *drawn) {
    size_t second = widest_knob(from->run, from->rows, from->along);
    const saved_row *best = fastest_row(from->rows);
    if (!second || __builtin_popcountll(swept_knobs(from->run, from->rows)) < 2)
        return false;
    char *const *names = from->run->field_names.items;
    label across_title = knob_title(names[from->along]), up_title = knob_title(names[second]);
    drawn->title = make_label("%s, %s: time by %s and %s", from->problem, best->field[FIELD_RUNG],
                              across_title.chars, up_title.chars);
    drawn->shape = SHAPE_HEATMAP;
    rows all = timed_on_side(from->rows, best->on_gpu);
    rows timed =
        hold_other_knobs(from->run, all, FIELD_BIT(from->along) | FIELD_BIT(second), drawn);
    rows_free(&all);
    best = fastest_row(timed);
    scale across = scale_of(timed, from->along, true, drawn);
    scale up = scale_of(timed, second, true, drawn);
    panel *shown =
        add_panel(drawn, make_label("best: %s %s, %s %s", names[from->along],
                                    best->field[from->along], names[second], best->field[second]));
    add_cells(shown, timed, &across, &up);
    if (shown->series->count < across.values.count * up.values.count)
        shown->remark = make_label("an empty cell has no time");
    fit_scale(&shown->x, &across, across_title);
    fit_scale(&shown->y, &up, up_title);
    rows_free(&across.values);
    rows_free(&up.values);
    rows_free(&timed);
    return shown->series->count > 0;
}

void find_heatmaps(const subject *about) {
    groups rungs = group_rows(about->rows, FIELD_BIT(FIELD_RUNG));
    size_t kept = 0;
    for (size_t i = 0; i < rungs.count; i++)
        if (__builtin_popcountll(differing_fields(about->run, rungs.items[i]) &
                                 about->run->knob_fields) >= 2)
            rungs.items[kept++] = rungs.items[i];
    rungs.count = kept;
    if (!about->every_case)
        keep_fastest(&rungs, MOST_RUNGS);
    for (size_t i = 0; i < rungs.count; i++) {
        rows rung = rungs.items[i];
        size_t first = widest_knob(about->run, rung, FIELD_RUNG);
        if (first)
            chart_slices(about, rung,
                         &(recipe){make_label("heatmap %s", rung.items[0]->field[FIELD_RUNG]),
                                   first, .build = build_heatmap});
    }
    groups_free(&rungs);
}
