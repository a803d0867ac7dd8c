/* The baseline: the standard library's parallel copy_if, on oneTBB. */
#include "core/element.h"
#include "cpu/baselines/std_par.h"

#if RUNGS_HAVE_TBB
static rungs_status run(const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->compact.in);
    elem *out = static_cast<elem *>(call->compact.out);
    return run_in_parallel(call, [&](auto policy) {
        elem *end = std::copy_if(policy, in, in + call->compact.n, out,
                                 [](elem value) { return value != 0; });
        *call->compact.kept = static_cast<uint64_t>(end - out);
    });
}
#endif

static const rungs_rung rung = {
    .problem = "compact",
    .name = "cpu/std-par",
    .variant = RUNGS_VARIANT,
    .idea = "std::copy_if with the parallel policy, on oneTBB.",
    .work = "2n",
    .depth = "n/p + log p",
    .flags = RUNGS_BASELINE,
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses_without_tbb,
    .run = run,
};
RUNGS_REGISTER(rung)
