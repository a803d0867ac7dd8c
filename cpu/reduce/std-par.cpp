/* The baseline: the standard library's parallel reduce, on oneTBB. It may swap operands, so an
 * operator that does not commute gets oneTBB's own reduction, which keeps their order. */
#include "core/operator.h"
#include "cpu/baselines/std_par.h"

#if RUNGS_HAVE_TBB
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

static rungs_status run(const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->reduce.in), *end = in + call->reduce.n;
#ifdef OPERATOR_IS_SUM
    std::plus<carry> operation;
#else
    auto operation = [](carry earlier, carry later) { return combine_carries(earlier, later); };
#endif
    return run_in_parallel(call, [&]([[maybe_unused]] auto policy) {
#if OPERATOR_COMMUTES
        carry total = std::reduce(policy, in, end, widen(identity()), operation);
#else
        using range = tbb::blocked_range<const elem *>;
        auto add_part = [&](range part, carry before) { return std::accumulate(part.begin(), part.end(), before, operation); };
        carry total = tbb::parallel_reduce(range(in, end, 1024), widen(identity()), add_part, operation);
#endif
        *static_cast<elem *>(call->reduce.out) = in < end ? narrow(total) : of_nothing();
    });
}
#endif

static const rungs_rung rung = {
    .problem = "reduce",
    .name = "cpu/std-par",
    .variant = RUNGS_VARIANT,
    .idea =
        "std::reduce with the parallel policy, on oneTBB, or parallel_reduce where order matters.",
    .work = "n",
    .depth = "n/p + log p",
    .flags = RUNGS_BASELINE,
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses_without_tbb,
    .run = run,
};
RUNGS_REGISTER(rung)
