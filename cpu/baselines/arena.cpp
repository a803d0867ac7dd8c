/* The threads of the std-par baselines. oneTBB obeys the lowest limit in force, so the program and
 * the variants that it loads share this one. */
#include "cpu/baselines/arena.h"

#if RUNGS_HAVE_TBB
#include <new>
#include <optional>

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

rungs_status run_in_arena(int threads, void (*work)(void *), void *context) {
    struct team {
        explicit team(int size)
            : limit(tbb::global_control::max_allowed_parallelism, size), arena(size) {}
        tbb::global_control limit;
        tbb::task_arena arena;
    };
    /* Kept from call to call, so that a timed call does not pay to set one up. */
    static std::optional<team> current;
    try {
        if (!current || current->arena.max_concurrency() != threads)
            current.emplace(threads);
        current->arena.execute([&] { work(context); });
    } catch (const std::bad_alloc &) {
        return RUNGS_OUT_OF_MEMORY;
    }
    return RUNGS_OK;
}
#endif
