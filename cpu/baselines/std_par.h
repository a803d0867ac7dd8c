/* What the std-par baselines share: the C++ parallel algorithms, on a given number of threads. */
#ifndef RUNGS_CPU_STD_PAR_H
#define RUNGS_CPU_STD_PAR_H

#include "cpu/baselines/arena.h"
#include "cpu/runtime/rung.h"

#if RUNGS_HAVE_TBB
#include <algorithm>
#include <execution>
#include <functional>
#include <numeric>

/* Calls algorithm(policy) on the call's threads. */
template <class Algorithm>
rungs_status run_in_parallel(const rungs_call *call, Algorithm algorithm) {
    auto work = [](void *own) { (*static_cast<Algorithm *>(own))(std::execution::par_unseq); };
    return run_in_arena(threads_of(call), work, &algorithm);
}
#else
/* A rung needs one, though this one refuses every case. */
static inline rungs_status run(const rungs_call *) {
    return RUNGS_BAD_ARGUMENT;
}
#endif

static inline const char *refuses_without_tbb(const rungs_call *) {
    return RUNGS_HAVE_TBB ? nullptr : "oneTBB was not found when this program was built";
}

#endif
