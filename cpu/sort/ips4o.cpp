/* The baseline for many cores: IPS4o, an in-place parallel samplesort, on OpenMP's threads. */
#include "cpu/sort/records.h"

#if RUNGS_HAVE_IPS4O
#include <new>
#include <optional>

#include <ips4o.hpp>

namespace {
struct with_ips4o {
    template <class Record>
    static rungs_status sort(const rungs_call *call, record_copier copy, Record *records,
                             uint64_t n) try {
        /* Kept from call to call, so that a timed call does not pay for its buffers. */
        static std::optional<decltype(ips4o::parallel::make_sorter<Record *>())> sorter;
        static int sorter_threads;
        int threads = threads_of(call);
        if (!sorter || sorter_threads != threads)
            sorter.emplace(std::less<>(), ips4o::DefaultThreadPool(sorter_threads = threads));

        int parts = ips4o::Config<>::numThreadsFor(records, records + n, threads);
#pragma omp parallel for num_threads(parts) if (parts > 1)
        for (int part = 0; part < parts; part++)
            copy(call, span_share(n, part, parts));
        (*sorter)(records, records + n);
        return RUNGS_OK;
    } catch (const std::bad_alloc &) {
        return RUNGS_OUT_OF_MEMORY;
    }
};
} // namespace
#else
namespace {
struct with_ips4o {
    static rungs_status sort(const rungs_call *, record_copier, void *, uint64_t) {
        return RUNGS_BAD_ARGUMENT;
    }
};
} // namespace
#endif

static const char *refuses(const rungs_call *) {
    return RUNGS_HAVE_IPS4O ? nullptr : "IPS4o was not found when this program was built";
}

static const rungs_rung rung = {
    .problem = "sort",
    .name = "cpu/ips4o",
    .idea = "IPS4o, an in-place parallel samplesort.",
    .work = "n log n",
    .depth = "n log n / p",
    .flags = RUNGS_BASELINE,
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses,
};
REGISTER_SORT_BASELINE(with_ips4o, rung)
