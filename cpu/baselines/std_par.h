/* What the std-par baselines share: the C++ parallel algorithms, on a given number of threads. */
#ifndef RUNGS_CPU_STD_PAR_H
#define RUNGS_CPU_STD_PAR_H

#include "cpu/runtime/rung.h"

#if RUNGS_HAVE_TBB
#include <algorithm>
#include <execution>
#include <functional>
#include <new>
#include <numeric>
#include <optional>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

/* Kept from call to call, so that a timed call does not pay to set one up. */
inline tbb::task_arena &arena_of(int threads) {
    struct team {
        explicit team(int size)
            : limit(tbb::global_control::max_allowed_parallelism, size), arena(size) {}
        tbb::global_control limit;
        tbb::task_arena arena;
    };
    static std::optional<team> current;
    if (!current || current->arena.max_concurrency() != threads)
        current.emplace(threads);
    return current->arena;
}

/* Calls algorithm(policy) on the call's threads. */
template <class Algorithm>
rungs_status run_in_parallel(const rungs_call *call, Algorithm algorithm) {
    try {
        arena_of(threads_of(call)).execute([&] { algorithm(std::execution::par); });
    } catch (const std::bad_alloc &) {
        return RUNGS_OUT_OF_MEMORY;
    }
    return RUNGS_OK;
}
#endif

static inline const char *refuses_without_tbb(const rungs_call *) {
    return RUNGS_HAVE_TBB ? nullptr : "oneTBB was not found when this program was built";
}

#endif
