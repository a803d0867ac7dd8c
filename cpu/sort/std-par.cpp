/* A baseline: the standard library's parallel sort, on oneTBB. */
#include "cpu/baselines/std_par.h"
#include "cpu/sort/records.h"

#if RUNGS_HAVE_TBB
#include <tbb/parallel_for.h>

static void copy_in_parallel(const rungs_call *call, record_copier copy, uint64_t n) {
    enum { GRAIN = 1 << 14 };
    tbb::parallel_for(tbb::blocked_range<uint64_t>(0, n, GRAIN), [&](const auto &part) {
        copy(call, {part.begin(), part.end()});
    });
}
#endif

namespace {
struct with_std_sort {
    template <class Record>
    static rungs_status sort(const rungs_call *call, [[maybe_unused]] record_copier copy,
                             [[maybe_unused]] Record *records, [[maybe_unused]] uint64_t n) {
#if RUNGS_HAVE_TBB
        return run_in_parallel(call, [&](auto policy) {
            copy_in_parallel(call, copy, n);
            std::sort(policy, records, records + n);
        });
#else
        return run(call);
#endif
    }
};
} // namespace

static const rungs_rung rung = {
    .problem = "sort",
    .name = "cpu/std-par",
    .idea = "std::sort with the parallel policy, on oneTBB.",
    .work = "n log n",
    .depth = "n log n / p",
    .flags = RUNGS_BASELINE,
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses_without_tbb,
};
REGISTER_SORT_BASELINE(with_std_sort, rung)
