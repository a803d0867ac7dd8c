/* The CPU against the GPU in one case, as bars on one axis. */
#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"

static bool has_transfers(const saved_row *row) {
    return same(row->field[FIELD_SCOPE], "end-to-end");
}

static rows timed_in_scope(rows from, bool gpu, bool transfers) {
    rows kept = {0};
    for (size_t i = 0; i < from.count; i++)
        if (from.items[i]->ok && from.items[i]->on_gpu == gpu &&
            has_transfers(from.items[i]) == transfers)
            rows_add(&kept, from.items[i]);
    return kept;
}

static const saved_row *fastest_answer(rows from) {
    return faster_row(fastest_in_role(from, SAVED_RUNG), fastest_in_role(from, SAVED_BASELINE));
}

/* The foot of the side's ladder, its fastest rung and its fastest baseline. */
static void choose_on_side(rows *chosen, rows from, bool gpu) {
    rows side = timed_in_scope(from, gpu, false);
    if (!fastest_answer(side)) {
        rows_free(&side);
        side = timed_in_scope(from, gpu, true);
    }
    const saved_row *top = fastest_in_role(side, SAVED_RUNG);
    const saved_row *rival = fastest_in_role(side, SAVED_BASELINE);
    groups rungs = group_rows(side, FIELD_BIT(FIELD_RUNG));
    size_t foot = 0;
    while (top && rungs.items[foot].items[0]->role != SAVED_RUNG)
        foot++;
    if (top && fastest_row(rungs.items[foot]) != top)
        rows_add(chosen, fastest_row(rungs.items[foot]));
    if (top)
        rows_add(chosen, top);
    if (rival)
        rows_add(chosen, rival);
    groups_free(&rungs);
    rows_free(&side);
}

static void add_row(panel *shown, const saved_row *row, const saved_row *foot,
                    const saved_row *best_cpu) {
    series *bar = add_bar(shown, row, (rows){&row, 1});
    if (row->on_gpu && has_transfers(row))
        bar->name = make_label("%s + transfers", bar->name.chars);
    strings_add(&bar->cells, figure_label(throughput_of(row)).chars);
    strings_add(&bar->cells, time_label(row->median_s).chars);
    strings_add(&bar->cells, ratio_label(foot->median_s / row->median_s).chars);
    if (best_cpu != foot)
        strings_add(&bar->cells, ratio_label(best_cpu->median_s / row->median_s).chars);
}

static void add_bars(chart *drawn, rows chosen, const saved_row *best_cpu) {
    /* Here a sliver beside a long bar is the lesson, so the axis stays linear for longer. */
    const double vanishing = 500;
    const saved_row *foot = chosen.items[0];
    panel *shown = add_side_panel(drawn, chosen);
    strings_add(&shown->headings, throughput_unit(foot));
    strings_add(&shown->headings, "time");
    strings_add(&shown->headings,
                make_label("vs %s", shorten(foot->field[FIELD_RUNG], 20).chars).chars);
    if (best_cpu != foot)
        strings_add(&shown->headings, "vs best CPU");
    for (size_t i = 0; i < chosen.count; i++)
        add_row(shown, chosen.items[i], foot, best_cpu);
    fit_visible_bars(shown, foot, vanishing);
}

static bool build_versus(const slice *from, chart *drawn) {
    drawn->title = make_label("%s: CPU against GPU at n = %s", from->problem,
                              size_label(from->rows.items[0]->n).chars);
    drawn->shape = SHAPE_BARS;
    drawn->columns = 1;
    rows chosen = {0}, moved = timed_in_scope(from->rows, true, true);
    choose_on_side(&chosen, from->rows, false);
    const saved_row *best_cpu = fastest_row(chosen), *end_to_end = fastest_answer(moved);
    size_t on_cpu = chosen.count;
    choose_on_side(&chosen, from->rows, true);
    if (best_cpu && chosen.count > on_cpu) {
        if (end_to_end && !has_transfers(chosen.items[on_cpu]))
            rows_add(&chosen, end_to_end);
        strings_add(
            &drawn->subtitles,
            "Of those that ran on each side: the first rung, the fastest, and any best baseline");
        if (!end_to_end)
            strings_add(&drawn->subtitles, "Transfers to and from the GPU are not counted");
        add_bars(drawn, chosen, best_cpu);
    }
    rows_free(&moved);
    rows_free(&chosen);
    return true;
}

/* The cases that have a time for the CPU's first rung, which speed-ups are quoted against. */
static rows cases_with_foot(const subject *about) {
    const char *foot = NULL;
    for (size_t i = 0; i < about->rows.count && !foot; i++)
        if (!about->rows.items[i]->on_gpu && about->rows.items[i]->role == SAVED_RUNG)
            foot = about->rows.items[i]->field[FIELD_RUNG];
    groups cases = group_rows(about->rows, about->run->case_fields & ~FIELD_BIT(FIELD_SCOPE));
    rows kept = {0};
    for (const rows *one = cases.items; one < cases.items + cases.count; one++)
        for (size_t i = 0; i < one->count; i++)
            if (one->items[i]->ok && one->items[i]->field[FIELD_RUNG] == foot) {
                rows_add_all(&kept, *one);
                break;
            }
    groups_free(&cases);
    return kept;
}

/* Not the case of the whole ladder, which a slow GPU rung may keep too small to fill the card. */
void find_versus(const subject *about) {
    recipe how = {make_label("versus"), FIELD_RUNG, FIELD_BIT(FIELD_SCOPE), build_versus,
                  .largest_first = true};
    size_t before = about->found->count;
    rows preferred = about->every_case ? (rows){0} : cases_with_foot(about);
    chart_slices(about, preferred, &how);
    if (about->found->count == before)
        chart_slices(about, about->rows, &how);
    rows_free(&preferred);
}
