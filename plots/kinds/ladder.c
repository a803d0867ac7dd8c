/* Every rung in one case, as bars. */
#include "core/portable.h"
#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"
#include "results/ruling.h"

/* The knobs that were swept in some rung. */
static field_set varying_knobs(const saved_run *run, const groups *rungs) {
    field_set swept = 0;
    for (size_t i = 0; i < rungs->count; i++)
        swept |= swept_knobs(run, rungs->items[i]);
    return swept;
}

static void add_figures(series *bar, const saved_run *run, const saved_row *best, field_set swept) {
    strings_add(&bar->cells, figure_label(throughput_of(best)).chars);
    strings_add(&bar->cells, time_label(best->median_s).chars);
    strings_add(&bar->cells, best->of_ceiling > 0 ? percent_label(best->of_ceiling).chars : "");
    strings_add(&bar->cells,
                best->rival ? ratio_label(best->rival->median_s / best->median_s).chars : "");
    strings_add(&bar->cells, shorten(case_in_words(run, best, swept).chars, 30).chars);
}

static void add_headings(panel *shown, const saved_row *any, field_set swept) {
    const char *rival = any->rival ? any->rival->field[FIELD_RUNG] : "";
    strings_add(&shown->headings, throughput_unit(any));
    strings_add(&shown->headings, "time");
    strings_add(&shown->headings, any->of_ceiling > 0 ? "of ceiling" : "");
    strings_add(&shown->headings,
                *rival ? make_label("vs %s", shorten(rival, 20).chars).chars : "");
    strings_add(&shown->headings, swept ? "best setting" : "");
}

/* Baselines and ceilings are what a rung is measured by, so they win only where no rung ran. */
static const saved_row *top_rung(rows timed) {
    const saved_row *best[] = {
        [SAVED_RUNG] = NULL, [SAVED_BASELINE] = NULL, [SAVED_CEILING] = NULL};
    for (size_t i = 0; i < timed.count; i++)
        best[timed.items[i]->role] = faster_row(best[timed.items[i]->role], timed.items[i]);
    return best[SAVED_RUNG] ? best[SAVED_RUNG] : best[SAVED_BASELINE];
}

static void state_winner(const slice *from, chart *drawn, const saved_row *best) {
    label setting = case_in_words(from->run, best, from->run->knob_fields);
    text said = {0};
    text_addf(&said, "The fastest %s rung is %s", side_name(best->on_gpu), best->field[FIELD_RUNG]);
    if (*setting.chars)
        text_addf(&said, " (%s)", setting.chars);
    text_addf(&said, ", at %s %s", figure_label(throughput_of(best)).chars, throughput_unit(best));
    if (best->of_ceiling > 0)
        text_addf(&said, ", %s of the ceiling", percent_label(best->of_ceiling).chars);
    if (best->rival && best->rival != best) {
        judgement found = judge(best->rival, best, 0);
        text_addf(&said, ". It has %s the speed of %s%s", ratio_label(found.speed).chars,
                  best->rival->field[FIELD_RUNG],
                  found.ruling == RULING_TOO_CLOSE ? ", which is too close to call" : "");
    }
    text_add(&said, ".");
    strings_add(&drawn->findings, said.chars);
    text_free(&said);
}

static void add_side(const slice *from, chart *drawn, bool gpu) {
    rows side = on_side(from->rows, gpu);
    const saved_row *any = fastest_row(side), *winner = top_rung(side);
    if (any) {
        groups rungs = rungs_that_fit(side, MOST_BARS, drawn);
        field_set swept = varying_knobs(from->run, &rungs);
        panel *shown = add_panel(drawn, make_label("%s", side_name(gpu)));
        add_headings(shown, any, swept);
        for (size_t i = 0; i < rungs.count; i++) {
            series *bar = add_bar(shown, rungs.items[i].items[0], rungs.items[i]);
            if (bar->count)
                add_figures(bar, from->run, fastest_row(rungs.items[i]), swept);
        }
        fit_bars(shown, any, x_extent(shown).high);
        groups_free(&rungs);
    }
    if (winner)
        state_winner(from, drawn, winner);
    rows_free(&side);
}

static bool build_ladder(const slice *from, chart *drawn) {
    drawn->title = make_label("%s: the ladder at n = %s", from->problem,
                              size_label(from->rows.items[0]->n).chars);
    drawn->shape = SHAPE_BARS;
    drawn->columns = 1;
    add_side(from, drawn, false);
    add_side(from, drawn, true);
    return true;
}

static size_t bars_on_side(const chart *drawn, bool gpu) {
    size_t bars = 0;
    for (const panel *shown = drawn->panels; shown < drawn->panels + drawn->count; shown++)
        for (size_t i = 0; i < shown->count && shown->sides[gpu]; i++)
            bars += shown->series[i].count;
    return bars;
}

/* The rows of the cases in which most rungs have a time, if that is more than `shown`. */
static rows fullest_cases(const saved_run *run, rows side, size_t shown) {
    groups cases = group_rows(side, run->case_fields);
    size_t most = shown + 1;
    rows fullest = {0};
    for (size_t i = 0; i < cases.count; i++) {
        size_t rungs = min_u64(count_values(cases.items[i], FIELD_RUNG), MOST_BARS);
        if (rungs > most) {
            rows_free(&fullest);
            most = rungs;
        }
        if (rungs == most)
            rows_add_all(&fullest, cases.items[i]);
    }
    groups_free(&cases);
    return fullest;
}

void find_ladder(const subject *about) {
    charts *found = about->found;
    size_t first = found->count;
    recipe how = {make_label("ladder"), FIELD_RUNG, .build = build_ladder};
    chart_slices(about, about->rows, &how);
    if (about->every_case || found->count == first)
        return;
    /* The largest case gives the verdict, but slow rungs or a whole side may have skipped it. */
    for (int gpu = 0; gpu < 2; gpu++) {
        size_t shown = bars_on_side(&found->items[first], gpu), next = found->count;
        rows side = on_side(about->rows, gpu), fullest = fullest_cases(about->run, side, shown);
        how.name = make_label("ladder %s", gpu ? "gpu" : "cpu");
        chart_slices(about, fullest, &how);
        if (shown && found->count > next)
            strings_free(&found->items[next].findings);
        rows_free(&fullest);
        rows_free(&side);
    }
}
