/* One call of the library's sort, whose arguments have been checked. */
#ifndef RUNGS_CPU_SORT_JOB_H
#define RUNGS_CPU_SORT_JOB_H

#include "suites/sort/order.h"

typedef struct sort_job {
    const void *keys;
    void *sorted;
    const uint32_t *values; /* null for keys alone */
    uint32_t *sorted_values;
    uint64_t n;
    key_kind kind;
    void *room; /* for one copy of the data, aligned to 8 bytes */
} sort_job;

/* Each serves the three types of its width. */
void sort_in_buckets_u32(const sort_job *job, int threads);
void sort_in_buckets_u64(const sort_job *job, int threads);

#endif
