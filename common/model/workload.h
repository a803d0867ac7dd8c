/* Gives a settled case its data and its reference answer, in host memory. */
#ifndef RUNGS_MODEL_WORKLOAD_H
#define RUNGS_MODEL_WORKLOAD_H

#include "model/buffers.h"

/* The most host memory that workload_make takes. */
uint64_t workload_footprint(const bench_case *job);

/* A `nudge` above 0 changes a few elements of the dataset, and each nudge other ones. A problem
 * with no reference is left with junk for its outputs. False if memory runs out, or if the
 * reference refuses the data; `why` is empty in the first case. Call workload_free in any case. */
bool workload_make(bench_case *job, int nudge, failure *why);
void workload_free(bench_case *job);

/* The case's call, with null for every buffer. */
rungs_call call_without_buffers(const bench_case *job);

/* The bytes or operations that throughput counts, once the case is made. */
uint64_t counted_work(const bench_case *job);

#endif
