/* The counters in proportion, as the table, the charts and the sentences all quote them. Each is
 * NaN if a counter that it needs is missing. */
#ifndef RUNGS_RESULTS_MEASURES_H
#define RUNGS_RESULTS_MEASURES_H

#include "results/counters.h"
#include "support/numbers.h"

typedef struct measures {
    double dram_bytes;
    double dram_traffic, l2_traffic; /* over the bytes needed */
    double of_dram_peak, of_issue_slots;
    double conflict_factor; /* shared-memory accesses, over what they would be with no conflict */
    double instructions;    /* a GPU's count 32 for each of a warp's */
    double instructions_a_cycle;
    /* For each element. A warp's atomic counts 32, as its instruction does. */
    double instructions_each, conflicts_each, global_atomics_each, shared_atomics_each;
    double branch_misses_each, cache_misses_each;
} measures;

measures measures_of(const counters *found);

/* Two digits, or the whole number: 0.014, 1.9, 27, 806. For NaN, "-". */
short_text format_measure(double value);
short_text format_share(double share);

#endif
