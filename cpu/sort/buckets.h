#ifndef RUNGS_CPU_SORT_BUCKETS_H
#define RUNGS_CPU_SORT_BUCKETS_H

#include "cpu/sort/kernel.h"

/* With fewer, a worker's share of the room would be too small for many of the buckets. */
enum { BUCKETS_PER_WORKER = 3 };

void TYPED(sort_in_buckets)(const sort_job *job, const sort_kernel *kernel, const splitters *limits,
                            int workers);

#endif
