/* A signal from one thread to one other, which costs a system call only if that one sleeps. */
#ifndef RUNGS_CPU_BELL_H
#define RUNGS_CPU_BELL_H

#include <linux/futex.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "cpu/runtime/clock.h"
#include "cpu/runtime/spin.h"
#include "cpu/runtime/tuning.h"

typedef struct bell {
    alignas(CACHE_LINE) atomic_uint state;
} bell;

enum { BELL_QUIET, BELL_RUNG, BELL_SLEEPER };

static inline void bell_ring(bell *target) {
    if (atomic_exchange(&target->state, BELL_RUNG) == BELL_SLEEPER)
        syscall(SYS_futex, &target->state, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
}

static inline void bell_await(bell *own, bool spin_first) {
    if (spin_first) {
        uint64_t deadline = nanoseconds() + 1000 * POOL_SPIN_MICROSECONDS;
        for (unsigned spins = 0; atomic_load(&own->state) != BELL_RUNG && nanoseconds() < deadline;)
            pool_pause(&spins);
    }
    unsigned quiet = BELL_QUIET;
    if (atomic_compare_exchange_strong(&own->state, &quiet, BELL_SLEEPER))
        while (atomic_load(&own->state) == BELL_SLEEPER)
            syscall(SYS_futex, &own->state, FUTEX_WAIT_PRIVATE, BELL_SLEEPER, NULL, NULL, 0);
    atomic_store(&own->state, BELL_QUIET);
}

#endif
