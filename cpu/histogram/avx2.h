/* The loop of cpu/avx2, which cpu/pthreads runs on every core. */
#ifndef RUNGS_CPU_HISTOGRAM_AVX2_H
#define RUNGS_CPU_HISTOGRAM_AVX2_H

#include "cpu/histogram/serial.h"
#include "cpu/runtime/rung.h"

/* Fills `counts` with the histogram of those pixels. */
void TYPED(histogram_avx2)(const rungs_histogram_args *args, span pixels, uint64_t *counts);

#endif
