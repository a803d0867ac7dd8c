// Baseline: cub::DeviceRunLengthEncode::Encode.
#include <cub/device/device_run_length_encode.cuh>

#include "gpu/baselines/cub.cuh"
#include "suites/rle/elements.h"

namespace {

cudaError_t encode(void *scratch, size_t &bytes, const rungs_call *call) {
    const rungs_rle_encode_args &args = call->rle_encode;
    return cub::DeviceRunLengthEncode::Encode(scratch, bytes, elements_in(args.in),
                                              elements_out(args.values), args.lengths, args.runs,
                                              static_cast<int>(args.n), call->stream);
}

const char *refuses(const rungs_call *call) {
    return call->rle_encode.n > INT_MAX ? CUB_TOO_LONG : nullptr;
}

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea = "CUB's single-pass encoder, with its scratch allocated beforehand.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .flags = RUNGS_BASELINE,
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<encode>,
    .run = run_cub<encode>,
};
RUNGS_REGISTER(rung)

} // namespace
