// The library's sort: the trips of gpu/look-back in one launch (trips.cuh). It ranks by atomics
// instead of votes and checks the result (tile.cuh), and skips the digits that all keys share.
//
// Work O(dn), for keys of which d bytes vary. Writes to partial sectors limit it.
#include "core/element.h"
#include "rungs_cuda.h"
#include "suites/sort/arguments.h"

namespace {

size_t scratch_bytes(const rungs_call *call) {
    const rungs_sort_args &args = *RUNGS_ARGUMENTS(rungs_sort_args, call);
    return rungs_cuda_sort_scratch(args.n, sizeof(elem), args.pairs ? sizeof(uint32_t) : 0);
}

rungs_status run(const rungs_call *call) {
    const rungs_sort_args &args = *RUNGS_ARGUMENTS(rungs_sort_args, call);
    const elem *keys = static_cast<const elem *>(args.keys);
    elem *sorted = static_cast<elem *>(args.sorted);
    if (args.pairs)
        return TYPED(rungs_cuda_sort_pairs)(keys, sorted, args.values, args.sorted_values, args.n,
                                            call->scratch, call->scratch_bytes, call->stream);
    return TYPED(rungs_cuda_sort)(keys, sorted, args.n, call->scratch, call->scratch_bytes,
                                  call->stream);
}

const rungs_rung rung = {
    .problem = "sort",
    .name = "gpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Resident blocks rank large tiles by atomics, and skip digits that all keys share.",
    .work = "O(dn)",
    .depth = "O(dn / SMs)",
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
