/* The baseline: the standard library's parallel scans, on oneTBB. */
#include "cpu/baselines/std_par.h"
#include "cpu/scan/serial.h"

#if RUNGS_HAVE_TBB
/* The type of the initial value is the type that totals are kept in. */
#ifdef OPERATOR_IS_SUM
using total = carry;
#else
/* Given a float, libstdc++ starts each part from zero, which is only a sum's identity. */
struct total {
    carry value;
    total(carry first = widen(identity())) : value(first) {}
    operator carry() const { return value; }
};
#endif

static rungs_status run(const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->scan.in), *end = in + call->scan.n;
    elem *out = static_cast<elem *>(call->scan.out);
#ifdef OPERATOR_IS_SUM
    std::plus<carry> operation;
#else
    auto operation = [](carry earlier, carry later) { return combine_carries(earlier, later); };
#endif
    const total initial = widen(identity());
    return run_in_parallel(call, [&](auto policy) {
        if (call->scan.kind == RUNGS_INCLUSIVE)
            std::inclusive_scan(policy, in, end, out, operation, initial);
        else
            std::exclusive_scan(policy, in, end, out, initial, operation);
        set_first_result(out, call->scan.n, call->scan.kind);
    });
}
#endif

static const rungs_rung rung = {
    .problem = "scan",
    .name = "cpu/std-par",
    .variant = RUNGS_VARIANT,
    .idea = "std::inclusive_scan or std::exclusive_scan with the parallel policy, on oneTBB.",
    .work = "2n",
    .depth = "n/p + log p",
    .flags = RUNGS_BASELINE,
    .knobs = {RUNGS_KNOB_THREADS},
    .refuses = refuses_without_tbb,
    .run = run,
};
RUNGS_REGISTER(rung)
