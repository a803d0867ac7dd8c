/* What the CPU rungs have in common. */
#ifndef RUNGS_CPU_RUNG_H
#define RUNGS_CPU_RUNG_H

#include "cpu/runtime/isa.h"
#include "cpu/runtime/pool.h"
#include "cpu/runtime/span.h"
#include "rungs_plugin.h"

/* The value of RUNGS_KNOB_THREADS. */
static inline int threads_of(const rungs_call *call) {
    return pool_threads(rungs_knob_value(call, "threads"));
}

static inline const char *refuses_without_avx2(const rungs_call *call) {
    (void)call;
    return cpu_best_isa() < CPU_ISA_AVX2 ? "this CPU has no AVX2, or RUNGS_ISA rules it out" : NULL;
}

#endif
