// The library's reduction by tag (library.cu): the tuned histogram's tables, with each sum kept as
// two 32-bit words that shared memory can add to directly.
//
// Work O(n + SMs * bins). It is limited by memory while the table fits an SM.
#include "rungs_cuda.h"
#include "rungs_plugin.h"

namespace {

rungs_status run(const rungs_call *call) {
    const rungs_reduce_by_tag_args &args = call->reduce_by_tag;
    return rungs_cuda_reduce_by_tag(args.tags, args.values, args.n, args.bins, args.sums,
                                    call->stream);
}

const rungs_rung rung = {
    .problem = "reduce-by-tag",
    .name = "gpu/tuned",
    .idea = "A table for each lane, wide loads, and 32-bit additions that count their carries.",
    .work = "O(n + SMs * bins)",
    .depth = "O(n / threads + SMs)",
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
