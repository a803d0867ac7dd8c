/* A thread's private counters in the library's histogram.
 *
 * Sample i goes to table i % ways, so that neighbours in one bin do not wait for each other's
 * increment. `ways` is a multiple of the channels, which makes that table one channel's. */
#ifndef RUNGS_CPU_HISTOGRAM_TABLES_H
#define RUNGS_CPU_HISTOGRAM_TABLES_H

#include "core/portable.h"
#include "cpu/runtime/pool.h"
#include "rungs.h"

typedef struct table_shape {
    uint32_t ways;
    uint32_t stride; /* counters in a table: the bins, and one for samples that are dropped */
} table_shape;

/* Bytes are counted by value whatever the bins, and the 256 totals are binned afterwards. */
enum { BYTE_VALUES = 256, BYTE_WAYS = 12, BYTE_STRIDE = BYTE_VALUES + 1 };

table_shape table_shape_for(rungs_bins bins, size_t sample_bytes);

/* The counters from one thread's tables to the next's, which keeps them on different lines. */
static inline size_t table_spacing(table_shape shape) {
    return round_up((size_t)shape.ways * shape.stride, 2 * CACHE_LINE / sizeof(uint32_t));
}

#endif
