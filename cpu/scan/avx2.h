/* The loop of cpu/avx2, which cpu/pthreads runs on every core. */
#ifndef RUNGS_CPU_SCAN_AVX2_H
#define RUNGS_CPU_SCAN_AVX2_H

#include "cpu/runtime/rung.h"
#include "cpu/scan/serial.h"

/* Scans a part, starting from the total of everything before it. */
void TYPED(scan_avx2)(const rungs_scan_args *args, span part, carry total);

#endif
