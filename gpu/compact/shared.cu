// The steps of gpu/naive, with the scan in shared memory (gpu/scan/shared.cu).
//
// Work O(n), depth O(log n). The flags and the ranks still make several trips through memory,
// which the problem itself does not ask for.
#include "core/element.h"
#include "gpu/scan/borrowed.cuh"

namespace {

const rungs_rung &SCAN = shared_scan_sum_u32;

__global__ void flag_non_zero(const elem *in, uint64_t n, uint32_t *flags) {
    uint64_t i = thread_index();
    if (i < n)
        flags[i] = in[i] != 0;
}

// The scan is inclusive, so ranks start at 1, and the last is the number kept.
__global__ void scatter(const elem *in, uint64_t n, const uint32_t *ranks, elem *out,
                        uint64_t *kept) {
    uint64_t i = thread_index();
    if (i < n && in[i] != 0)
        out[ranks[i] - 1] = in[i];
    if (i == 0)
        *kept = n ? ranks[n - 1] : 0;
}

const char *refuses(const rungs_call *call) {
    return FlagsAndRanks::refuses(call->compact.n);
}

size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<FlagsAndRanks>(SCAN, call, call->compact.n);
}

rungs_status run(const rungs_call *call) {
    const elem *in = static_cast<const elem *>(call->compact.in);
    elem *out = static_cast<elem *>(call->compact.out);
    const uint64_t n = call->compact.n;
    const int block = rungs_knob_value(call, "block");
    Scratch scratch(call->scratch);
    FlagsAndRanks work(scratch, SCAN, call, n);

    flag_non_zero<<<blocks_for(n, block), block, 0, call->stream>>>(in, n, work.flags);
    work.scan.run(work.flags, work.ranks);
    scatter<<<blocks_for(n, block), block, 0, call->stream>>>(in, n, work.ranks, out,
                                                              call->compact.kept);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/shared",
    .variant = RUNGS_VARIANT,
    .idea = "Flag, scan and scatter, with the scan in shared memory.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = refuses,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
