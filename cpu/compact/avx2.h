/* The loop of cpu/avx2, which cpu/pthreads runs on every core. */
#ifndef RUNGS_CPU_COMPACT_AVX2_H
#define RUNGS_CPU_COMPACT_AVX2_H

#include "cpu/compact/serial.h"
#include "cpu/runtime/rung.h"

/* Writes nothing outside `place` in the output, and returns where the kept elements end. */
uint64_t TYPED(compact_avx2)(const rungs_compact_args *args, span part, span place);

#endif
