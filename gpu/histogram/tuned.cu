// The library's histogram: a copy of the table for each lane, so that skew causes no conflicts
// (tables.cuh), and 16-byte loads that run a round ahead of the counting (library.cu).
//
// Work O(n + SMs * bins). It is limited by memory while the table fits an SM.
#include "core/element.h"
#include "rungs_cuda.h"
#include "suites/histogram/binning.h"

namespace {

rungs_status run(const rungs_call *call) {
    const rungs_histogram_args &args = call->histogram;
    return TYPED(rungs_cuda_histogram)(static_cast<const elem *>(args.samples), args.pixels,
                                       bins_of_call(&args), args.counts, call->stream);
}

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea =
        "Give every lane its own copy of the table in its own bank, and load 16 bytes at a time.",
    .work = "O(n + SMs * bins)",
    .depth = "O(n / threads + SMs)",
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
