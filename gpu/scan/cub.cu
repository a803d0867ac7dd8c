// Baseline: cub::DeviceScan, with 32-bit offsets wherever they suffice.
#include <cub/device/device_scan.cuh>

#include "gpu/baselines/cub.cuh"
#include "gpu/baselines/functor.cuh"
#include "gpu/scan/exclusive_start.cuh"

namespace {

// Each further instantiation costs seconds of every build, and few cards hold 2^31 wider elements.
constexpr bool TAKES_LONG_INPUTS = CUB_TAKES_LONG_INPUTS && sizeof(elem) == 4;

template <class Length>
cudaError_t scan_of_length(void *scratch, size_t &bytes, const rungs_call *call, Length n) {
    const elem *in = static_cast<const elem *>(call->scan.in);
    elem *out = static_cast<elem *>(call->scan.out);
    if (call->scan.kind == RUNGS_EXCLUSIVE)
        return cub::DeviceScan::ExclusiveScan(scratch, bytes, in, out, Functor(), identity(), n,
                                              call->stream);
    return cub::DeviceScan::InclusiveScan(scratch, bytes, in, out, Functor(), n, call->stream);
}

cudaError_t scan(void *scratch, size_t &bytes, const rungs_call *call) {
    using Long = std::conditional_t<TAKES_LONG_INPUTS, uint64_t, int>;
    return call->scan.n > INT_MAX
               ? scan_of_length(scratch, bytes, call, static_cast<Long>(call->scan.n))
               : scan_of_length(scratch, bytes, call, static_cast<int>(call->scan.n));
}

const char *refuses(const rungs_call *call) {
    return call->scan.n > INT_MAX && !TAKES_LONG_INPUTS ? CUB_TOO_LONG : nullptr;
}

const rungs_rung rung = {
    .problem = "scan",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea = "CUB's decoupled look-back scan, with its scratch allocated beforehand.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .flags = RUNGS_BASELINE | RUNGS_NARROW_CARRY,
    .refuses = refuses,
    .scratch_bytes = cub_scratch_bytes<scan>,
    .run = run_cub<scan>,
    .translate = mend_exclusive_start,
};
RUNGS_REGISTER(rung)

} // namespace
