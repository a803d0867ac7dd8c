/* The loop of cpu/avx2, which cpu/pthreads runs on every core. */
#ifndef RUNGS_CPU_SCAN_AVX2_H
#define RUNGS_CPU_SCAN_AVX2_H

#define SIMD_BYTES 32
#include "cpu/runtime/rung.h"
#include "cpu/scan/vectors.h"

void TYPED(scan_avx2)(const rungs_scan_args *args, span part, carry total_before);

#endif
