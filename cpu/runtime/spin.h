/* Waiting for another thread without sleeping. */
#ifndef RUNGS_CPU_SPIN_H
#define RUNGS_CPU_SPIN_H

#include <sched.h>

#include "cpu/runtime/tuning.h"

enum { CACHE_LINE = 64 };

static inline void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* One step of a spin-wait, whose *spins starts at 0. A long wait gives the core away, because the
 * thread that it waits for may need it. */
static inline void pool_pause(unsigned *spins) {
    if (*spins < POOL_SPINS_BEFORE_YIELD) {
        ++*spins;
        relax();
    } else {
        sched_yield();
    }
}

#endif
