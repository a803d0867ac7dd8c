// Writing the header and the directory.
#pragma once

#include "core/line_arguments.h"
#include "gpu/lines/group.cuh"

// The whole warp calls this, each lane with its line's code and its share of the records' sum.
__device__ inline void write_codes_and_checksum(uint32_t *entry, uint32_t code, uint32_t sum) {
    uint32_t codes = frame_placed_code(code, lane_index());
    const uint32_t checksum = warp_reduce<WordSum>(codes + sum);
#pragma unroll
    for (int distance = 1; distance < FRAME_CODES_PER_WORD; distance *= 2)
        codes |= __shfl_xor_sync(ALL_LANES, codes, distance);
    if (lane_index() % FRAME_CODES_PER_WORD == 0)
        entry[FRAME_CODES_AT + lane_index() / FRAME_CODES_PER_WORD] = codes;
    if (lane_index() == 0)
        entry[FRAME_CHECKSUM_AT] = checksum;
}

__host__ __device__ inline uint64_t first_record_of(const line_encode_args &args) {
    return frame_entry_at(frame_groups(args.n, args.line));
}

// One thread calls this, with the length of all the records.
__device__ inline void close_stream(uint32_t magic, const line_encode_args &args,
                                    uint64_t record_words) {
    frame_write_header(magic, args.stream, args.n, args.line);
    *args.words = first_record_of(args) + record_words;
}
