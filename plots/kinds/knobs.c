/* Time against a knob, and scaling against threads. */
#include <math.h>

#include "plots/kinds/along.h"
#include "plots/kinds/kinds.h"

static const char THREADS[] = "threads";

/* The timed rows of those rungs that ran with several values of the knob. */
static rows swept_rows(const slice *from, bool gpu, chart *drawn) {
    rows timed = timed_on_side(from->rows, gpu), swept = {0};
    groups rungs = group_rows(timed, FIELD_BIT(FIELD_RUNG));
    for (size_t r = 0; r < rungs.count; r++) {
        rows rung = rungs.items[r], applying = {0};
        for (size_t i = 0; i < rung.count; i++)
            if (*rung.items[i]->field[from->along])
                rows_add(&applying, rung.items[i]);
        if (swept_knobs(from->run, applying) & FIELD_BIT(from->along)) {
            rows held = hold_other_knobs(from->run, applying, FIELD_BIT(from->along), drawn);
            rows_add_all(&swept, held);
            rows_free(&held);
        }
        rows_free(&applying);
    }
    groups_free(&rungs);
    rows_free(&timed);
    return swept;
}

static bool has_rung(rows from, const saved_row *row) {
    for (size_t i = 0; i < from.count; i++)
        if (from.items[i]->field[FIELD_RUNG] == row->field[FIELD_RUNG])
            return true;
    return false;
}

/* Rings each line's best point, and names its value in the legend and in a finding. */
static void mark_best(const slice *from, chart *drawn, const groups *rungs, const scale *along) {
    panel *shown = &drawn->panels[drawn->count - 1];
    text said = {0};
    const char *knob = from->run->field_names.items[from->along];
    label title = knob_title(knob);
    text_addf(&said, "The best %s%s is ", same(title.chars, knob) ? "setting of " : "",
              title.chars);
    for (size_t r = 0; r < rungs->count; r++) {
        const saved_row *best = fastest_row(rungs->items[r]);
        series *line = &shown->series[r];
        double x;
        for (size_t i = 0; i < line->count; i++)
            line->points[i].best = place_on(along, best, &x) && line->points[i].x == x;
        line->name =
            make_label("%s: %s", line->name.chars, shorten(best->field[from->along], 14).chars);
        const char *joint = r + 1 == rungs->count ? " and " : ", ";
        text_addf(&said, "%s%s for %s", r ? joint : "", best->field[from->along],
                  best->field[FIELD_RUNG]);
    }
    text_add(&said, ".");
    strings_add(&drawn->findings, said.chars);
    text_free(&said);
}

static void add_knob_panel(const slice *from, chart *drawn, rows swept) {
    groups rungs = rungs_that_fit(swept, MOST_LINES, drawn);
    scale along = scale_of(swept, from->along, false, drawn);
    panel *shown = add_side_panel(drawn, swept);
    shown->remark = make_label("a ring marks each rung's best");
    add_lines_along(shown, &rungs, &along, time_point);
    mark_best(from, drawn, &rungs, &along);
    for (size_t i = 0; i < swept.count; i++) {
        const saved_row *rival = swept.items[i]->rival;
        bool starts_side = i == 0 || swept.items[i]->on_gpu != swept.items[i - 1]->on_gpu;
        if (starts_side && rival && has_rung(from->rows, rival) && !has_rung(swept, rival))
            add_flat_line(shown, rival, time_point(0, rival));
    }
    fit_scale(&shown->x, &along, knob_title(from->run->field_names.items[from->along]));
    fit_time(shown);
    rows_free(&along.values);
    groups_free(&rungs);
}

static bool is_scaling(const saved_run *run, size_t knob) {
    return same(run->field_names.items[knob], THREADS);
}

static bool build_knob(const slice *from, chart *drawn) {
    drawn->title = make_label("%s: time against %s", from->problem,
                              knob_title(from->run->field_names.items[from->along]).chars);
    rows sides[2] = {0};
    for (int gpu = is_scaling(from->run, from->along); gpu < 2; gpu++)
        sides[gpu] = swept_rows(from, gpu, drawn);
    join_if_few(from, sides);
    for (size_t i = 0; i < 2; i++) {
        if (sides[i].count)
            add_knob_panel(from, drawn, sides[i]);
        rows_free(&sides[i]);
    }
    return true;
}

void find_knobs(const subject *about) {
    const strings *names = &about->run->field_names;
    field_set varying = differing_fields(about->run, about->rows);
    for (size_t knob = about->run->first_knob; knob < names->count; knob++)
        if (varying & FIELD_BIT(knob))
            chart_slices(
                about, about->rows,
                &(recipe){make_label("knob %s", names->items[knob]), knob, .build = build_knob});
}

static point thread_rate(double x, const saved_row *row) {
    return speed_point(x, row, 1);
}

static void state_speed_up(chart *drawn, const series *line) {
    const double clearly = 1.05;
    const point *first = line->points, *last = first + line->count - 1, *peak = last;
    for (const point *at = first + 1; at < last; at++)
        peak = at->y > peak->y ? at : peak;
    label earlier =
        peak->y > clearly * fmax(first->y, last->y)
            ? make_label(", and peaks at %s on %.0f", ratio_label(peak->y).chars, peak->x)
            : (label){0};
    strings_add(&drawn->findings,
                make_label("%s has %s the speed on %.0f threads that it has on %.0f%s.",
                           line->name.chars, ratio_label(last->y).chars, last->x, first->x,
                           earlier.chars)
                    .chars);
}

/* Against each rung's own time on the fewest threads that it ran with. */
static void add_speed_up(chart *drawn, const groups *rungs, const scale *along) {
    panel *shown = add_panel(drawn, make_label("Speed-up"));
    add_lines_along(shown, rungs, along, thread_rate);
    extent threads = x_extent(shown);
    for (size_t r = 0; r < shown->count; r++) {
        series *line = &shown->series[r];
        rescale_points(line, 1 / line->points[0].y);
        state_speed_up(drawn, line);
    }
    shown->y.title =
        make_label("speed-up over %s", threads.low == 1 ? "one thread" : "the fewest threads");
    fit_linear(&shown->y, 1.15 * y_extent(shown).high, "×");
    series *ideal = add_series(shown, make_label("in proportion"), (look){GREY, .dash = DOTTED});
    double end =
        shown->y.high * threads.low < threads.high ? shown->y.high * threads.low : threads.high;
    add_point(ideal, (point){threads.low, 1, 1, 1});
    add_point(ideal, (point){end, end / threads.low, end / threads.low, end / threads.low});
}

static const saved_row *cpu_ceiling(rows from) {
    const saved_row *best = NULL;
    for (size_t i = 0; i < from.count; i++)
        if (from.items[i]->role == SAVED_CEILING && !from.items[i]->on_gpu)
            best = faster_row(best, from.items[i]);
    return best;
}

static bool build_scaling(const slice *from, chart *drawn) {
    drawn->title = make_label("%s: CPU scaling against threads", from->problem);
    rows swept = swept_rows(from, false, drawn);
    scale along = scale_of(swept, from->along, false, drawn);
    double fewest = 0;
    if (swept.count && along.numeric && place_on(&along, along.values.items[0], &fewest) &&
        fewest > 0) {
        groups rungs = rungs_that_fit(swept, MOST_LINES, drawn);
        panel *shown = add_panel(drawn, make_label("Throughput"));
        add_lines_along(shown, &rungs, &along, throughput_point);
        const saved_row *ceiling = cpu_ceiling(from->rows);
        if (ceiling && !has_rung(swept, ceiling))
            add_flat_line(shown, ceiling, throughput_point(0, ceiling));
        fit_throughput(shown, swept.items[0], false);
        add_speed_up(drawn, &rungs, &along);
        for (size_t i = 0; i < drawn->count; i++) {
            fit_scale(&drawn->panels[i].x, &along, make_label("%s", THREADS));
            fit_values_evenly(&drawn->panels[i].x);
        }
        groups_free(&rungs);
    }
    rows_free(&along.values);
    rows_free(&swept);
    return true;
}

void find_scaling(const subject *about) {
    for (size_t knob = about->run->first_knob; knob < about->run->field_names.count; knob++)
        if (is_scaling(about->run, knob))
            chart_slices(about, about->rows,
                         &(recipe){make_label("scaling"), knob, .build = build_scaling});
}
