/* A thread's private counters in the library's histogram.
 *
 * Sample i goes to table i % ways, so that neighbours in one bin do not wait for each other's
 * increment. `ways` is a multiple of the channels, which makes that table one channel's. Tables too
 * large to repeat in the L1 cache are repeated only for stretches in which neighbours often agree,
 * since those touch few counters. */
#ifndef RUNGS_CPU_HISTOGRAM_TABLES_H
#define RUNGS_CPU_HISTOGRAM_TABLES_H

#include "cpu/runtime/pool.h"
#include "cpu/runtime/span.h"
#include "rungs.h"

typedef struct table_shape {
    uint32_t ways, most_ways;
    uint32_t stride;   /* counters in a table: the bins, and one for samples that are dropped */
    size_t edge_bytes; /* for floats, before the counters */
    size_t spacing;    /* from one thread's scratch to the next's */
} table_shape;

/* Bytes are counted by value whatever the bins, and the 256 totals are binned afterwards. */
enum { BYTE_VALUES = 256, BYTE_WAYS = 12, BYTE_STRIDE = BYTE_VALUES + 1 };

table_shape table_shape_for(rungs_bins bins, size_t sample_bytes) OFFERED_AS(table_shape_for);

/* The threads that so many samples can use. */
int histogram_threads(rungs_bins bins, size_t sample_bytes, uint64_t pixels, int threads)
    OFFERED_AS(histogram_threads);

/* A core prefetches the lines near those that it uses, and would take them from a neighbour. */
static inline size_t kept_apart(size_t bytes) {
    return round_up(bytes, CACHE_LINE) + PAGE_BYTES;
}

#endif
