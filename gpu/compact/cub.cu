// Baseline: cub::DeviceSelect::If.
#include <cub/device/device_select.cuh>

#include "gpu/baselines/cub.cuh"
#include "gpu/compact/baselines.cuh"

namespace {

cudaError_t compact(void *scratch, size_t &bytes, const rungs_call *call) {
    using Length = std::conditional_t<CUB_TAKES_LONG_INPUTS, int64_t, int>;
    const rungs_compact_args &args = call->compact;
    return cub::DeviceSelect::If(scratch, bytes, static_cast<const elem *>(args.in),
                                 static_cast<elem *>(args.out), args.kept,
                                 static_cast<Length>(args.n), NonZero(), call->stream);
}

const char *refuses(const rungs_call *call) {
    return call->compact.n > INT_MAX && !CUB_TAKES_LONG_INPUTS ? CUB_TOO_LONG
                                                               : refuses_huge_selection(call);
}

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea = "CUB's single-pass selection, with its scratch allocated beforehand.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .flags = RUNGS_BASELINE,
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<compact>,
    .run = run_cub<compact>,
};
RUNGS_REGISTER(rung)

} // namespace
