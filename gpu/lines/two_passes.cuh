// Encoding as measure, scan, pack. A rung adds to its codec (group.cuh) how a warp handles a group:
//
//   static uint32_t choose(args, group);             // the code of this lane's line
//   static uint32_t pack(args, group, code, record); // returns a share of the records' sum
#pragma once

#include "gpu/lines/writing.cuh"
#include "rungs_cuda.h"

// Leaves the codes in the directory for the second pass.
template <class Coder>
__global__ __launch_bounds__(1024) void measure_groups(line_encode_args args, uint64_t *lengths) {
    const uint64_t group = group_index();
    if (group >= frame_groups(args.n, args.line))
        return;
    const uint32_t code = Coder::choose(args, group);
    write_codes_and_checksum(args.stream + frame_entry_at(group), code, 0);
    const uint32_t length = warp_reduce<WordSum>(Coder::record_words(code));
    if (lane_index() == 0)
        lengths[group] = length;
}

template <class Coder>
__global__ __launch_bounds__(1024) void pack_groups(line_encode_args args, const uint64_t *ends) {
    const uint64_t group = group_index(), groups = frame_groups(args.n, args.line);
    if (thread_index() == 0)
        close_stream(Coder::MAGIC, args, groups ? ends[groups - 1] : 0);
    if (group >= groups)
        return;
    uint32_t *entry = args.stream + frame_entry_at(group);
    const uint32_t code = frame_code_of(entry, lane_index());
    const Scanned<uint32_t> place = warp_scan<WordSum>(Coder::record_words(code));
    const uint64_t offset = first_record_of(args) + ends[group] - place.total;
    const uint32_t sum =
        warp_reduce<WordSum>(Coder::pack(args, group, code, args.stream + offset + place.before));
    if (lane_index() == 0) {
        frame_put(entry + FRAME_OFFSET_AT, 0, 8, offset);
        entry[FRAME_CHECKSUM_AT] += sum;
    }
}

class TwoPasses {
  public:
    TwoPasses(Scratch &scratch, const line_encode_args &args)
        : groups_(frame_groups(args.n, args.line)), lengths_(scratch.take<uint64_t>(groups_)),
          for_scan_(scratch.take<char>(rungs_cuda_scan_scratch(groups_))) {}

    static size_t scratch_bytes(const rungs_call *call) {
        return scratch_bytes_of<TwoPasses>(*RUNGS_ARGUMENTS(line_encode_args, call));
    }

    template <class Coder>
    static rungs_status run(const rungs_call *call) {
        const line_encode_args &args = *RUNGS_ARGUMENTS(line_encode_args, call);
        Scratch scratch(call->scratch);
        const TwoPasses own(scratch, args);
        const int block = rungs_knob_value(call, "block");
        const unsigned blocks = blocks_for(own.groups_, block / WARP);
        measure_groups<Coder><<<blocks, block, 0, call->stream>>>(args, own.lengths_);
        if (rungs_status failed = rungs_cuda_scan_sum_u64(
                own.lengths_, own.lengths_, own.groups_, RUNGS_INCLUSIVE, own.for_scan_,
                rungs_cuda_scan_scratch(own.groups_), call->stream))
            return failed;
        pack_groups<Coder><<<blocks, block, 0, call->stream>>>(args, own.lengths_);
        return launch_status();
    }

  private:
    uint64_t groups_;
    uint64_t *lengths_;
    char *for_scan_;
};
