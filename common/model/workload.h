/* Gives a settled case its data and its reference answer, in host memory. */
#ifndef RUNGS_MODEL_WORKLOAD_H
#define RUNGS_MODEL_WORKLOAD_H

#include "model/problem.h"

int buffer_count(const bench_case *job);
uint64_t used_bytes(const buffer *buf);
uint64_t capacity_bytes(const buffer *buf);
size_t element_bytes(const buffer *buf);

/* The most host memory that workload_make takes. */
uint64_t workload_footprint(const bench_case *job);

/* False if memory runs out. Call workload_free in either case. */
bool workload_make(bench_case *job);
void workload_free(bench_case *job);

/* The bytes or operations that throughput counts, once the case is made. */
uint64_t counted_work(const bench_case *job);

#endif
