// Encoding as measure, scan, pack. A rung says how a warp handles its group:
//
//   template <int SIZE> struct Coder {
//       static uint32_t choose(args, group);                  // the code of this lane's line
//       static uint32_t pack(args, group, code, record);      // returns a share of the records'
//       sum
//   };
#pragma once

#include "gpu/bdi-encode/frame.cuh"
#include "rungs_cuda.h"

// Leaves the codes in the directory for the second pass.
template <template <int> class Coder, int SIZE>
__global__ __launch_bounds__(1024) void measure_groups(rungs_bdi_encode_args args,
                                                       uint64_t *lengths) {
    const uint64_t group = group_index();
    if (group >= bdi_groups(args.n, args.line))
        return;
    const uint32_t code = Coder<SIZE>::choose(args, group);
    write_codes_and_checksum(args.stream + bdi_entry_at(group), code, 0);
    const uint32_t length = warp_reduce<WordSum>(bdi_record_words(code, SIZE));
    if (lane_index() == 0)
        lengths[group] = length;
}

template <template <int> class Coder, int SIZE>
__global__ __launch_bounds__(1024) void pack_groups(rungs_bdi_encode_args args,
                                                    const uint64_t *ends) {
    const uint64_t group = group_index(), groups = bdi_groups(args.n, args.line);
    if (thread_index() == 0)
        close_stream(args, groups ? ends[groups - 1] : 0);
    if (group >= groups)
        return;
    uint32_t *entry = args.stream + bdi_entry_at(group);
    const uint32_t code = bdi_code_of(entry, lane_index());
    const Scanned<uint32_t> place = warp_scan<WordSum>(bdi_record_words(code, SIZE));
    const uint64_t offset = first_record_of(args) + ends[group] - place.total;
    const uint32_t sum = warp_reduce<WordSum>(
        Coder<SIZE>::pack(args, group, code, args.stream + offset + place.before));
    if (lane_index() == 0) {
        bdi_put(entry + BDI_OFFSET_AT, 0, 8, offset);
        entry[BDI_CHECKSUM_AT] += sum;
    }
}

template <template <int> class Coder>
class TwoPasses {
  public:
    TwoPasses(Scratch &scratch, const rungs_call *call)
        : groups_(bdi_groups(call->bdi_encode.n, call->bdi_encode.line)),
          lengths_(scratch.take<uint64_t>(groups_)),
          for_scan_(scratch.take<char>(rungs_cuda_scan_scratch(groups_))) {}

    static size_t scratch_bytes(const rungs_call *call) {
        return scratch_bytes_of<TwoPasses>(call);
    }

    static rungs_status run(const rungs_call *call) {
        Scratch scratch(call->scratch);
        const TwoPasses own(scratch, call);
        return call->bdi_encode.line == 64 ? own.encode<16>(call) : own.encode<8>(call);
    }

  private:
    template <int SIZE>
    rungs_status encode(const rungs_call *call) const {
        const int block = rungs_knob_value(call, "block");
        const unsigned blocks = blocks_for(groups_, block / WARP);
        measure_groups<Coder, SIZE><<<blocks, block, 0, call->stream>>>(call->bdi_encode, lengths_);
        if (rungs_status failed =
                rungs_cuda_scan_sum_u64(lengths_, lengths_, groups_, RUNGS_INCLUSIVE, for_scan_,
                                        rungs_cuda_scan_scratch(groups_), call->stream))
            return failed;
        pack_groups<Coder, SIZE><<<blocks, block, 0, call->stream>>>(call->bdi_encode, lengths_);
        return launch_status();
    }

    uint64_t groups_;
    uint64_t *lengths_;
    char *for_scan_;
};
