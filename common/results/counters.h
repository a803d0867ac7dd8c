/* What one call of a rung was seen to do. A figure that was not measured is NaN, never a guess. */
#ifndef RUNGS_RESULTS_COUNTERS_H
#define RUNGS_RESULTS_COUNTERS_H

#include <math.h>
#include <stdbool.h>

/* In the order of their columns in counters.csv; docs/benchmarking/profile.md describes them. */
typedef enum counter {
    COUNTED_BYTES_NEEDED,
    COUNTED_SECONDS,
    COUNTED_INSTRUCTIONS,
    COUNTED_CYCLES,
    COUNTED_UNITS, /* SMs, or cores */
    COUNTED_BUSY_UNITS,

    COUNTED_LAUNCHES,
    COUNTED_BLOCKS,
    COUNTED_REGISTERS,
    COUNTED_OCCUPANCY,
    COUNTED_DRAM_READ,
    COUNTED_DRAM_WRITTEN,
    COUNTED_L2_BYTES,
    COUNTED_SECTOR_SHARE,
    COUNTED_SHARED_ACCESSES,
    COUNTED_BANK_CONFLICTS,
    COUNTED_GLOBAL_ATOMICS,
    COUNTED_SHARED_ATOMICS,
    COUNTED_ACTIVE_LANES,
    COUNTED_STALL_SHARE,
    COUNTED_PEAK_BYTES,
    COUNTED_PEAK_INSTRUCTIONS,

    COUNTED_BRANCH_MISSES,
    COUNTED_CACHE_MISSES,
    COUNTED_PAGE_FAULTS,
    COUNTER_COUNT
} counter;

enum { WARP_LANES = 32, SCHEDULERS_IN_AN_SM = 4 };

typedef struct counters {
    double of[COUNTER_COUNT];
    double elements;
    bool on_gpu;
    char stall[32];    /* the leading one, as NVIDIA names it */
    char kernels[800]; /* each one's time and shape, longest first, with "; " between */
    char missing[320]; /* what could not be counted, and how to allow it */
} counters;

static inline void clear_counters(counters *found, bool on_gpu, double elements) {
    for (int i = 0; i < COUNTER_COUNT; i++)
        found->of[i] = NAN;
    found->elements = elements;
    found->on_gpu = on_gpu;
    found->stall[0] = found->kernels[0] = found->missing[0] = '\0';
}

#endif
