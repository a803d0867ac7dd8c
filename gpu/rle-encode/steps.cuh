// Run-length coding in four steps: flag the bytes that start a run, scan the flags to number the
// runs, scatter each run's start, and subtract neighbouring starts to get the lengths. The first
// three rungs differ only in SCAN, which is a rung of the scan ladder.
#pragma once

#include "gpu/scan/borrowed.cuh"

namespace {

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

template <const rungs_rung &SCAN>
size_t scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<FlagsAndRanks>(SCAN, call, call->rle_encode.n);
}

template <const rungs_rung &SCAN>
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

} // namespace
