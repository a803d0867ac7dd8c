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
    label cache = make_label("%s cache", format_bytes((uint64_t)bytes).chars);
    if (n > shown->x.low && n < shown->x.high)
        APPEND(shown->marks, shown->mark_count, (mark){n, cache});
    else
        shown->remark =
            make_label("all sizes %s the %s", n > shown->x.low ? "fit in" : "exceed", cache.chars);
}

static void add_side(const slice *from, chart *drawn, bool gpu, bool as_time) {
    rows timed = like_for_like(from, gpu), sizes = best_along(timed, FIELD_N);
    if (sizes.count >= 2) {
        groups rungs = rungs_that_fit(timed, MOST_LINES, drawn);
        panel *shown = add_panel(drawn, make_label("%s", side_name(gpu)));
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
            fit_throughput(shown, timed.items[0], false);
        mark_cache(shown, from->run, sizes.items[sizes.count - 1]);
        groups_free(&rungs);
    }
    rows_free(&sizes);
    rows_free(&timed);
}

static bool build_throughput(const slice *from, chart *drawn) {
    drawn->title = make_label("%s: throughput against size", from->problem);
    add_side(from, drawn, false, false);
    add_side(from, drawn, true, false);
    return true;
}

static bool build_time(const slice *from, chart *drawn) {
    drawn->title = make_label("%s: time against size", from->problem);
    add_side(from, drawn, false, true);
    add_side(from, drawn, true, true);
    return true;
}

void find_throughput(const subject *about) {
    chart_slices(about, about->rows,
                 &(recipe){make_label("throughput"), FIELD_N, .build = build_throughput});
}

void find_time(const subject *about) {
    chart_slices(about, about->rows, &(recipe){make_label("time"), FIELD_N, .build = build_time});
}
