#include "driver/output/rows.h"

#include "support/alloc.h"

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
        }
    }
    return all;
}
