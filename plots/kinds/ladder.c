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
    strings_add(&bar->cells, shorten(case_in_words(run, best, swept).chars, 40).chars);
}

static void add_headings(chart *drawn, panel *shown, rows timed, field_set swept) {
    const saved_row *rivals[2] = {NULL, NULL};
    bool has_ceiling = false;
    for (size_t i = 0; i < timed.count; i++) {
        if (timed.items[i]->rival)
            rivals[timed.items[i]->on_gpu] = timed.items[i]->rival;
        has_ceiling |= timed.items[i]->of_ceiling > 0;
    }
    label names[2] = {0};
    for (int gpu = 0; gpu < 2; gpu++)
        if (rivals[gpu])
            names[gpu] = shorten(rivals[gpu]->field[FIELD_RUNG], 20);
    label against =
        rivals[0] || rivals[1] ? make_label("vs %s%s", names[0].chars, names[1].chars) : (label){0};
    if (rivals[0] && rivals[1]) {
        against = make_label("vs baseline");
        strings_add(&drawn->subtitles, make_label("Each side has its own baseline: %s and %s",
                                                  names[0].chars, names[1].chars)
                                           .chars);
    }
    strings_add(&shown->headings, throughput_unit(timed.items[0]));
    strings_add(&shown->headings, "time");
    strings_add(&shown->headings, has_ceiling ? "of ceiling" : "");
    strings_add(&shown->headings, against.chars);
    strings_add(&shown->headings, swept ? "best setting" : "");
}

static label verdict_opening(bool gpu) {
    return make_label("The fastest %s rung is", side_name(gpu));
}

static void state_winner(const slice *from, chart *drawn, const saved_row *best) {
    label setting = case_in_words(from->run, best, from->run->knob_fields);
    text said = {0};
    text_addf(&said, "%s %s", verdict_opening(best->on_gpu).chars, best->field[FIELD_RUNG]);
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

static void add_bars(const slice *from, chart *drawn, rows shown_rows) {
    const double vanishing = 100;
    groups rungs = rungs_that_fit(shown_rows, MOST_BARS, drawn);
    field_set swept = varying_knobs(from->run, &rungs);
    panel *shown = add_side_panel(drawn, shown_rows);
    rows best = best_along(shown_rows, FIELD_RUNG);
    add_headings(drawn, shown, best, swept);
    for (size_t i = 0; i < rungs.count; i++) {
        series *bar = add_bar(shown, rungs.items[i].items[0], rungs.items[i]);
        if (bar->count)
            add_figures(bar, from->run, fastest_row(rungs.items[i]),
                        swept_knobs(from->run, rungs.items[i]));
    }
    fit_visible_bars(shown, best.items[0], vanishing);
    rows_free(&best);
    groups_free(&rungs);
}

static bool build_ladder(const slice *from, chart *drawn) {
    drawn->title = make_label("%s: the ladder at n = %s", from->problem,
                              size_label(from->rows.items[0]->n).chars);
    drawn->shape = SHAPE_BARS;
    drawn->columns = 1;
    rows sides[] = {on_side(from->rows, false), on_side(from->rows, true)};
    for (size_t i = 0; i < 2; i++) {
        /* Baselines are what a rung is measured by, so they win only where no rung ran. */
        const saved_row *winner = fastest_in_role(sides[i], SAVED_RUNG);
        winner = winner ? winner : fastest_in_role(sides[i], SAVED_BASELINE);
        if (winner)
            state_winner(from, drawn, winner);
        if (!fastest_row(sides[i]))
            sides[i].count = 0;
    }
    join_if_few(from, sides);
    for (size_t i = 0; i < 2; i++) {
        if (sides[i].count)
            add_bars(from, drawn, sides[i]);
        rows_free(&sides[i]);
    }
    if (drawn->count > 1)
        strings_add(&drawn->subtitles,
                    "Each side has its own scale; the versus chart has both on one");
    return true;
}

static size_t bars_on_side(const chart *drawn, bool gpu) {
    size_t bars = 0;
    for (const panel *shown = drawn->panels; shown < drawn->panels + drawn->count; shown++)
        for (size_t i = 0; i < shown->count; i++)
            bars += shown->series[i].on_gpu == gpu;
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

/* Each side has one verdict, from the last of the charts that gives one. */
static void keep_last_verdict(chart *first, chart *last, bool gpu) {
    bool given = false;
    for (chart *drawn = last + 1; drawn-- > first;) {
        strings kept = {0};
        for (size_t i = 0; i < drawn->findings.count; i++) {
            bool verdict = starts_with(drawn->findings.items[i], verdict_opening(gpu).chars);
            if (!verdict || !given)
                strings_add(&kept, drawn->findings.items[i]);
            given |= verdict;
        }
        strings_free(&drawn->findings);
        drawn->findings = kept;
    }
}

void find_ladder(const subject *about) {
    charts *found = about->found;
    size_t first = found->count;
    recipe how = {make_label("ladder"), FIELD_RUNG, .build = build_ladder,
                  .names_absent_rungs = true};
    chart_slices(about, about->rows, &how);
    if (about->every_case || found->count == first)
        return;
    /* No one case may have the whole of both ladders. */
    for (int gpu = 0; gpu < 2; gpu++) {
        size_t shown = bars_on_side(&found->items[first], gpu), next = found->count;
        rows side = on_side(about->rows, gpu), fullest = fullest_cases(about->run, side, shown);
        subject alone = *about;
        alone.rows = side;
        how.name = make_label("ladder %s", gpu ? "gpu" : "cpu");
        chart_slices(&alone, fullest, &how);
        if (shown && found->count > next)
            strings_free(&found->items[next].findings);
        rows_free(&fullest);
        rows_free(&side);
    }
    /* The largest case gives the verdict, though slow rungs may have skipped it. */
    how.name = make_label("ladder largest");
    how.largest_first = true;
    chart_slices(about, about->rows, &how);
    chart *whole = &found->items[first], *largest = &found->items[found->count - 1];
    if (same(largest->title.chars, whole->title.chars))
        chart_free(&found->items[--found->count]);
    for (int gpu = 0; gpu < 2; gpu++)
        keep_last_verdict(whole, &found->items[found->count - 1], gpu);
}
