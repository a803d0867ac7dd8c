// Decoding starts with a scan of the lengths, which says where each run ends.
#pragma once

#include "gpu/rle-decode/verdict.cuh"
#include "gpu/scan/borrowed.cuh"

namespace {

__host__ __device__ inline DecodeVerdict verdict_of(const rungs_rle_decode_args &args) {
    return {args.capacity, args.length, args.status};
}

// The lengths may add up to more than 32 bits can hold.
template <class Wide>
__global__ void widen_lengths(rungs_rle_decode_args args, Wide *wide) {
    if (thread_index() < args.runs)
        wide[thread_index()] = args.lengths[thread_index()];
}

template <class Wide>
__global__ void give_verdict(rungs_rle_decode_args args, const Wide *ends) {
    verdict_of(args).give(args.runs ? ends[args.runs - 1] : 0);
}

// Finds the ends with one of the lower scan rungs.
template <const rungs_rung &SCAN>
class ScannedEnds {
  public:
    ScannedEnds(Scratch &scratch, const rungs_call *call)
        : call_(call), wide_(scratch.take<uint64_t>(call->rle_decode.runs)),
          ends_(scratch.take<uint64_t>(call->rle_decode.runs)),
          scan_(scratch, SCAN, call, call->rle_decode.runs) {}

    static size_t scratch_bytes(const rungs_call *call) {
        return scratch_bytes_of<ScannedEnds>(call);
    }

    const uint64_t *find() {
        const rungs_rle_decode_args &args = call_->rle_decode;
        const int block = rungs_knob_value(call_, "block");
        widen_lengths<<<blocks_for(args.runs, block), block, 0, call_->stream>>>(args, wide_);
        scan_.run(wide_, ends_);
        give_verdict<<<1, 1, 0, call_->stream>>>(args, ends_);
        return ends_;
    }

  private:
    const rungs_call *call_;
    uint64_t *wide_, *ends_;
    BorrowedScan scan_;
};

} // namespace
