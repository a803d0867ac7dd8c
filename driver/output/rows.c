#include "driver/output/rows.h"

#include <math.h>
#include <stdarg.h>

#include "driver/sweep/machine.h"
#include "results/saved.h"
#include "support/alloc.h"

/* Honest rungs have reached 1.5 times the ceiling, in cases of a microsecond. */
static const double FAR_ABOVE = 2, CEILING_OVERHEAD_SECONDS = 2e-6;

/* A failure at any setting of a race is its result: the winner must not hide it. */
static int importance(verdict status) {
    return verdict_is_failure(status) ? 3 : status == VERDICT_OK ? 2 : status == VERDICT_SKIPPED;
}

double best_seconds(const rows *all, const row *like, const char *rung) {
    double best = 0;
    for (const row *other = all->items; other < all->items + all->count; other++)
        if (other->result->status == VERDICT_OK && same(other->entry->rung->name, rung) &&
            other->entry->cold == like->entry->cold &&
            other->entry->end_to_end == like->entry->end_to_end &&
            (best == 0 || other->times.median < best))
            best = other->times.median;
    return best;
}

/* Against the ceiling's fastest sample, which a busy machine disturbs least. */
static bool is_far_above_ceiling(const rows *all, const row *one) {
    double least = INFINITY;
    for (const row *other = all->items; other < all->items + all->count; other++)
        if (other->result->status == VERDICT_OK && other->entry->rung->flags & RUNGS_CEILING &&
            side_of(other->entry->rung) == side_of(one->entry->rung) &&
            other->entry->cold == one->entry->cold &&
            other->entry->end_to_end == one->entry->end_to_end)
            least = fmin(least, other->times.min);
    return isfinite(least) && least > FAR_ABOVE * one->times.median + CEILING_OVERHEAD_SECONDS;
}

__attribute__((format(printf, 2, 3))) static void remark(row *one, const char *format, ...) {
    size_t used = strlen(one->remark);
    if (used && used + strlen("; ") < sizeof one->remark)
        used += (size_t)snprintf(one->remark + used, sizeof one->remark - used, "; ");
    va_list values;
    va_start(values, format);
    vsnprintf(one->remark + used, sizeof one->remark - used, format, values);
    va_end(values);
}

static void add_remarks(const rows *all, row *one, const problem *task) {
    bool far_above = is_far_above_ceiling(all, one);
    one->suspect = far_above && !task->passes_ceiling;
    if (one->suspect)
        remark(one, FAR_ABOVE_CEILING);
    if (side_of(one->entry->rung) == SIDE_GPU && launches_block())
        remark(one, "CUDA_LAUNCH_BLOCKING is set, so launch overhead is in the time");
    if (one->result->throttled_retakes)
        remark(one, "samples were taken again after throttling");
    if (one->result->imprecise)
        remark(one, "--precision was not reached");
    if (far_above && task->passes_ceiling)
        remark(one, "passes the ceiling: %s", task->passes_ceiling);
}

rows rows_of(const planned_case *planned, const case_report *report) {
    rows all = {0};
    for (size_t first = 0; first < planned->count; first = row_end(planned, first)) {
        size_t shown = first;
        for (size_t i = first; i < row_end(planned, first); i++)
            if (importance(report->outcomes[i].status) > importance(report->outcomes[shown].status))
                shown = i;
        row next = {&planned->contenders[shown], &report->outcomes[shown]};
        if (next.result->status == VERDICT_OK)
            next.times = summarise(next.result->samples, (size_t)next.result->sample_count);
        APPEND(all.items, all.count, next);
    }
    for (row *one = all.items; one < all.items + all.count; one++) {
        const char *ceiling = side_of(one->entry->rung) == SIDE_GPU ? "gpu/ceiling" : "cpu/ceiling";
        if (one->times.median > 0) {
            one->giga_rate = (double)report->work / one->times.median / 1e9;
            one->of_ceiling = best_seconds(&all, one, ceiling) / one->times.median;
            add_remarks(&all, one, planned->job.problem);
        }
    }
    return all;
}
