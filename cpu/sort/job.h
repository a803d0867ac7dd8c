/* One call of the library's sort, whose arguments have been checked. */
#ifndef RUNGS_CPU_SORT_JOB_H
#define RUNGS_CPU_SORT_JOB_H

#include "suites/sort/order.h"

/* The table of blocks.h takes at most one byte for this many of the keys. */
enum { BYTES_PER_TABLE_BYTE = 15 };

typedef struct sort_job {
    const void *keys;
    void *sorted;
    const uint32_t *values; /* null for keys alone */
    uint32_t *sorted_values;
    uint64_t n;
    key_kind kind;
    void *room; /* for one copy of the data, and a table; aligned to 8 bytes */
} sort_job;

/* Each serves the three types of its width. */
void sort_by_plan_u32(const sort_job *job, int threads);
void sort_by_plan_u64(const sort_job *job, int threads);

#endif
