// The steps of gpu/naive, with the scan in shared memory (gpu/scan/shared.cu).
//
// Work O(n), depth O(log n). The flags and the ranks still make several trips through memory,
// which the problem itself does not ask for.
#include "gpu/scan/borrowed.cuh"

namespace {

const rungs_rung &SCAN = shared_scan_sum_u32;

__device__ bool starts_run(const uint8_t *in, uint64_t i) {
    return i == 0 || in[i] != in[i - 1];
}

__global__ void flag_starts(rungs_rle_encode_args args, uint32_t *flags) {
    uint64_t i = thread_index();
    if (i < args.n)
        flags[i] = starts_run(args.in, i);
}

// The scan is inclusive, so ranks start at 1, and the last is the number of runs.
__global__ void scatter_starts(rungs_rle_encode_args args, const uint32_t *ranks,
                               uint32_t *starts) {
    uint64_t i = thread_index();
    if (i < args.n && starts_run(args.in, i)) {
        starts[ranks[i] - 1] = i;
        args.values[ranks[i] - 1] = args.in[i];
    }
    if (i == 0)
        *args.runs = args.n ? ranks[args.n - 1] : 0;
}

// Only the device knows the number of runs, so a grid of fixed size strides over them.
__global__ void subtract_starts(rungs_rle_encode_args args, const uint32_t *starts) {
    const uint64_t runs = *args.runs;
    for (uint64_t run = thread_index(); run < runs; run += thread_count())
        args.lengths[run] = (run + 1 < runs ? starts[run + 1] : args.n) - starts[run];
}

const char *refuses(const rungs_call *call) {
    return FlagsAndRanks::refuses(call->rle_encode.n);
}

size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<FlagsAndRanks>(SCAN, call, call->rle_encode.n);
}

rungs_status run(const rungs_call *call) {
    const rungs_rle_encode_args &args = call->rle_encode;
    const int block = rungs_knob_value(call, "block");
    const unsigned blocks = blocks_for(args.n, block);
    Scratch scratch(call->scratch);
    FlagsAndRanks work(scratch, SCAN, call, args.n);
    uint32_t *starts = work.flags; // which the scan has finished with

    flag_starts<<<blocks, block, 0, call->stream>>>(args, work.flags);
    work.scan.run(work.flags, work.ranks);
    scatter_starts<<<blocks, block, 0, call->stream>>>(args, work.ranks, starts);
    subtract_starts<<<std::min(blocks, resident_blocks(block)), block, 0, call->stream>>>(args,
                                                                                          starts);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/shared",
    .idea = "Flag the run starts, scan, scatter and subtract, with the scan in shared memory.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = refuses,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
