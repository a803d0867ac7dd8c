/* Each rung's spread over all the cases, against the ceiling and against the best baseline. */
#include <math.h>

#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"
#include "plots/spread.h"

static void add_spread(panel *shown, spread found, yardstick by) {
    const saved_row *worst = found.cases.items[0];
    double low = figure_by(worst, by),
           high = figure_by(found.cases.items[found.cases.count - 1], by);
    double scale = by == AGAINST_BASELINE ? 1 : 100;
    series *dots = add_rung_series(shown, worst);
    add_point(dots, (point){scale * found.typical, 0, scale * low, scale * high, .best = true});
    /* At three heights, so that cases with much the same figure do not hide each other. */
    for (size_t i = 0; i < found.cases.count; i++)
        add_point(dots, (point){scale * figure_by(found.cases.items[i], by),
                                0.2 * (double)((i + 1) % 3) - 0.2});
    strings_add(&dots->cells, yardstick_figure(found.typical, by).chars);
    strings_add(&dots->cells, yardstick_figure(low, by).chars);
    strings_add(&dots->cells, yardstick_figure(high, by).chars);
    strings_add(&dots->cells, make_label("%zu", found.cases.count).chars);
}

static void add_yardstick(const slice *from, chart *drawn, const groups *rungs, yardstick by) {
    panel *shown = add_panel(drawn, yardstick_name(from->rows.items[0], by));
    shown->headings = strings_split("typical,worst,best,cases", ',');
    for (size_t i = 0; i < rungs->count; i++) {
        spread found = spread_of(from->run, rungs->items[i], by);
        if (found.cases.count)
            add_spread(shown, found, by);
        rows_free(&found.cases);
    }
    shown->level = by == AGAINST_BASELINE ? 1 : 100;
    extent span = x_extent(shown);
    if (by == AGAINST_BASELINE) {
        shown->x.title = make_label("ratio (log scale)");
        fit_logarithmic(&shown->x, (extent){fmin(span.low, 0.9), fmax(span.high, 1.1)}, false);
    } else {
        fit_linear(&shown->x, fmax(span.high, 100), "%");
    }
    if (!shown->count)
        drop_last_panel(drawn);
}

/* The last that has a time and is no baseline: the tuned rung, or a user's own. */
static rows top_rung(const groups *rungs) {
    for (size_t i = rungs->count; i-- > 0;)
        if (rungs->items[i].items[0]->role == SAVED_RUNG && fastest_row(rungs->items[i]))
            return rungs->items[i];
    return (rows){0};
}

static void state_spread(const slice *from, chart *drawn, rows rung, yardstick by) {
    spread found = spread_of(from->run, rung, by);
    if (!found.cases.count)
        return;
    const saved_row *worst = found.cases.items[0];
    text said = {0};
    text_addf(&said, "%s, %s: typically %s, and at worst %s", worst->field[FIELD_RUNG],
              yardstick_name(worst, by).chars, yardstick_figure(found.typical, by).chars,
              yardstick_figure(figure_by(worst, by), by).chars);
    if (by == AGAINST_BASELINE)
        text_addf(&said, " (%s)", worst->rival->field[FIELD_RUNG]);
    text_add(&said, ", in: ");
    add_rerun_command(&said, from->run, worst);
    strings_add(&drawn->findings, said.chars);
    strings_add(&drawn->subtitles, said.chars);
    text_free(&said);
    rows_free(&found.cases);
}

static bool build_survey(const slice *from, chart *drawn) {
    groups cases = group_rows(from->rows, from->run->case_fields);
    drawn->title = make_label("%s: the %s rungs over %zu %scase%s", from->problem,
                              side_name(from->rows.items[0]->on_gpu), cases.count,
                              is_survey(from->run) ? "random " : "", cases.count == 1 ? "" : "s");
    groups_free(&cases);
    drawn->shape = SHAPE_BARS;
    drawn->columns = 1;
    groups rungs = rungs_that_fit(from->rows, MOST_BARS, drawn);
    rows top = top_rung(&rungs);
    for (yardstick by = OF_CEILING_LARGE; by < YARDSTICKS; by++) {
        add_yardstick(from, drawn, &rungs, by);
        if (top.count)
            state_spread(from, drawn, top, by);
    }
    groups_free(&rungs);
    return true;
}

void find_survey(const subject *about) {
    field_set varied = about->run->case_fields & ~FIELD_BIT(FIELD_CACHE) & ~FIELD_BIT(FIELD_SCOPE);
    for (int gpu = 0; gpu < 2; gpu++) {
        rows side = on_side(about->rows, gpu);
        chart_slices(about, side,
                     &(recipe){make_label("survey %s", gpu ? "gpu" : "cpu"), FIELD_RUNG, varied,
                               build_survey});
        rows_free(&side);
    }
}
