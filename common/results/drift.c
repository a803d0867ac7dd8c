#include "results/drift.h"

#include <math.h>
#include <stdlib.h>

#include "support/alloc.h"
#include "timing/summary.h"

/* Multiples of upper quartiles, set by measuring with scripts/false-alarms. */
static const double TIMES_CHANGE = 2.5, TIMES_SCATTER = 4, TIMES_UNREST = 4;
enum { FEWEST_WITNESSES = 4 };

typedef struct numbers {
    double *items;
    size_t count;
} numbers;

static double upper_quartile_about(numbers values, double centre) {
    double *distances = must_calloc(values.count, sizeof *distances);
    for (size_t i = 0; i < values.count; i++)
        distances[i] = fabs(values.items[i] - centre);
    double quartile = summarise(distances, values.count).q3;
    free(distances);
    return quartile;
}

/* The witnesses are the side's other rungs, so that a rung's real change cannot excuse itself. */
static double drift_of(const pairings *all, bool gpu, const char *rung) {
    numbers changes = {0}, unrest = {0};
    for (size_t i = 0; i < all->count; i++) {
        const pairing *pair = &all->items[i];
        if (pair->judgement.speed <= 0 || pair->subject->on_gpu != gpu ||
            same(pair->subject->field[FIELD_RUNG], rung))
            continue;
        APPEND(changes.items, changes.count, log(pair->judgement.speed));
        APPEND(unrest.items, unrest.count,
               log(fmax(pair->reference->q3_s / pair->reference->min_s,
                        pair->subject->q3_s / pair->subject->min_s)));
    }
    double drift = NAN;
    if (changes.count >= FEWEST_WITNESSES) {
        /* Rows that all moved alike, or on a machine that was calm within each run, really did. */
        double usual = summarise(changes.items, changes.count).median;
        drift = fmin(TIMES_CHANGE * upper_quartile_about(changes, 0),
                     fmin(TIMES_SCATTER * upper_quartile_about(changes, usual),
                          TIMES_UNREST * upper_quartile_about(unrest, 0)));
    }
    free(changes.items);
    free(unrest.items);
    return drift;
}

static double allowance_for(const pairings *all, const saved_row *row) {
    double drift = drift_of(all, row->on_gpu, row->field[FIELD_RUNG]);
    if (isnan(drift))
        drift = drift_of(all, row->on_gpu, "");
    return isnan(drift) ? 0 : drift;
}

double allow_for_drift(pairings *list, const saved_run *before, const saved_run *after) {
    chosen_run earlier = {before, all_rows(before)}, later = {after, all_rows(after)};
    pairings all = pair_runs(&earlier, &later);
    strings rungs = {0};
    numbers allowances = {0};
    double largest = 0;
    for (pairing *pair = list->items; pair < list->items + list->count; pair++) {
        if (pair->judgement.speed <= 0)
            continue;
        long known = strings_find(&rungs, pair->subject->field[FIELD_RUNG]);
        if (known < 0 || !allowances.items) {
            known = (long)allowances.count;
            strings_add(&rungs, pair->subject->field[FIELD_RUNG]);
            APPEND(allowances.items, allowances.count, allowance_for(&all, pair->subject));
        }
        pair->judgement = judge(pair->reference, pair->subject, allowances.items[known]);
        largest = fmax(largest, allowances.items[known]);
    }
    free(allowances.items);
    strings_free(&rungs);
    free(all.items);
    rows_free(&earlier.rows);
    rows_free(&later.rows);
    return largest;
}
