/* Decides which rows a comparison sets side by side. */
#ifndef RUNGS_RESULTS_PAIRING_H
#define RUNGS_RESULTS_PAIRING_H

#include "results/rows.h"
#include "results/ruling.h"

typedef struct pairing {
    const saved_row *reference, *subject; /* one may be null */
    judgement judgement;
} pairing;

/* The pairings of one case are neighbours. */
typedef struct pairings {
    pairing *items;
    size_t count;
} pairings;

/* Each row with the same case, rung and setting. Where a rung's sweep is the same but for a knob
 * that a race chose, its rows pair in order. With no setting in common, as on machines with
 * different cores, it is best against best. */
pairings pair_runs(const chosen_run *before, const chosen_run *after);

/* Each rung at its best setting, with the one that `reference` holds, at its best in that case.
 * Ceilings compute nothing, so they are not contenders. */
pairings pair_with_rung(const chosen_run *reference, const chosen_run *contenders);

#endif
