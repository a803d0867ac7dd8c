/* Throughput and time against size. */

#include "plots/kinds/curves.h"
#include "plots/kinds/kinds.h"
#include "support/alloc.h"
#include "support/numbers.h"

/* Marks the size at which the bytes that the case moves fill the last-level cache. */
static void mark_cache(panel *shown, const saved_run *run, const saved_row *largest) {
    double bytes;
    const char *key = largest->on_gpu ? "gpu_cache_bytes" : "cpu_cache_bytes";
    if (largest->counts_operations || largest->work <= 0 ||
        !parse_real(machine_fact(run, key), &bytes) || bytes < 1 || bytes > 1e15)
        return;
    double n = bytes / largest->work * (double)largest->n;
    label size = make_label("%s cache", format_bytes((uint64_t)bytes).chars);
    label cache =
        shown->by_side ? make_label("%s's %s", side_name(largest->on_gpu), size.chars) : size;
    if (n > shown->x.low && n < shown->x.high)
        APPEND(shown->marks, shown->mark_count, (mark){n, cache});
    else
        shown->remark = make_label("%s%s %s the %s", shown->remark.chars,
                                   *shown->remark.chars ? " and" : "all sizes",
                                   n > shown->x.low ? "fit in" : "exceed", cache.chars);
}

/* Whether the whole of some line would lie on a linear axis. */
static bool has_flattened_line(const panel *shown) {
    for (size_t i = 0; i < shown->count; i++)
        if (100 * y_extent(&(panel){.series = &shown->series[i], .count = 1}).high <
            y_extent(shown).high)
            return true;
    return false;
}

static void add_sizes(const slice *from, chart *drawn, rows timed, bool as_time) {
    groups rungs = rungs_that_fit(timed, MOST_LINES, drawn);
    panel *shown = add_side_panel(drawn, timed);
    for (size_t r = 0; r < rungs.count; r++) {
        rows best = best_by_size(rungs.items[r]);
        series *line = add_rung_series(shown, best.items[0]);
        for (size_t i = 0; i < best.count; i++)
            add_point(line, (as_time ? time_point : throughput_point)((double)best.items[i]->n,
                                                                      best.items[i]));
        rows_free(&best);
    }
    fit_size_axis(shown);
    if (as_time)
        fit_time(shown);
    else
        fit_throughput(shown, timed.items[0], has_flattened_line(shown));
    for (int gpu = 0; gpu < 2; gpu++) {
        rows side = on_side(timed, gpu), sizes = best_along(side, FIELD_N);
        if (sizes.count)
            mark_cache(shown, from->run, sizes.items[sizes.count - 1]);
        rows_free(&sizes);
        rows_free(&side);
    }
    groups_free(&rungs);
}

static bool build_sizes(const slice *from, chart *drawn, bool as_time) {
    drawn->title =
        make_label("%s: %s against size", from->problem, as_time ? "time" : "throughput");
    rows sides[] = {like_for_like(from, false), like_for_like(from, true)};
    join_if_few(from, sides);
    for (size_t i = 0; i < 2; i++) {
        if (count_values(sides[i], FIELD_N) >= 2)
            add_sizes(from, drawn, sides[i], as_time);
        rows_free(&sides[i]);
    }
    return true;
}

static bool build_throughput(const slice *from, chart *drawn) {
    return build_sizes(from, drawn, false);
}

static bool build_time(const slice *from, chart *drawn) {
    return build_sizes(from, drawn, true);
}

void find_throughput(const subject *about) {
    chart_slices(about, about->rows,
                 &(recipe){make_label("throughput"), FIELD_N, .build = build_throughput});
}

void find_time(const subject *about) {
    chart_slices(about, about->rows, &(recipe){make_label("time"), FIELD_N, .build = build_time});
}
