// The tuned decoder of any line codec. A thread decodes each line into registers. The lines then
// cross the warp through the stage that their records came in by, and leave 16 bytes a lane.
#pragma once

#include "core/line_arguments.h"
#include "gpu/lines/staging.cuh"
#include "gpu/runtime/library.cuh"

// The 16 bytes that start `skew` bytes into one vector and end in the next.
__device__ inline uint4 straddle(uint4 low, uint4 high, uint32_t skew) {
    uint32_t words[8] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
#pragma unroll
    for (int step = 2; step > 0; step /= 2)
#pragma unroll
        for (int i = 0; i < 4 + step; i++)
            words[i] = skew & 4 * step ? words[i + step] : words[i];
    auto word = [&](int i) { return __funnelshift_r(words[i], words[i + 1], 8 * skew); };
    return {word(0), word(1), word(2), word(3)};
}

template <int SIZE>
__device__ void write_group(ParkedLines lines, uint8_t *to, uint64_t room) {
    constexpr int VECTORS = FRAME_GROUP_LINES * SIZE / 4;
    if (room >= 16 * VECTORS && is_vector_aligned(to)) {
#pragma unroll
        for (int row = 0; row < VECTORS; row += WARP)
            reinterpret_cast<uint4 *>(to)[row + lane_index()] = lines[row + lane_index()];
        return;
    }
    // Whole vectors wherever the output has them, and the few bytes on either side one by one.
    const uint32_t size = min_u64(room, 16 * VECTORS),
                   head = min_u64(size, -reinterpret_cast<uintptr_t>(to) % 16),
                   vectors = (size - head) / 16;
#pragma unroll
    for (int row = 0; row < VECTORS; row += WARP)
        if (const uint32_t i = row + lane_index(); i < vectors)
            reinterpret_cast<uint4 *>(to + head)[i] =
                straddle(lines[i], lines[(i + 1) % VECTORS], head);
    if (const uint32_t i = lane_index() + (lane_index() < head ? 0 : 16 * vectors); i < size)
        to[i] = reinterpret_cast<const uint8_t *>(&lines[i / 16])[i % 16];
}

template <class Codec>
__global__ __launch_bounds__(1024) void decode_groups(Packed packed, uint8_t *out, uint64_t n) {
    constexpr int SIZE = Codec::SIZE;
    for_each_staged_group<Codec>(
        packed, n, [=](uint64_t group, uint32_t code, const uint32_t *record, uint32_t *stage) {
            uint32_t line[SIZE];
            const Unpacked found = Codec::unpack(code, record, line);
            const ParkedLines lines = {reinterpret_cast<uint4 *>(stage)};
            __syncwarp();
            lines.put_own(line);
            __syncwarp();
            const uint64_t first = first_byte_of(group, 0, SIZE);
            write_group<SIZE>(lines, out + first, n - first);
            return found;
        });
}

template <class Codec>
rungs_status decode_lines(const line_decode_args &args, int threads, rungs_stream stream) {
    if (!frame_is_shape(args.n, args.line) ||
        check_arguments({{args.stream, args.words}, {args.out, args.n}, {args.status, 1}}))
        return RUNGS_BAD_ARGUMENT;
    const Packed packed = packed_at(args.stream, args.words, args.n, args.line, args.status);
    return launch_staged<Codec>(decode_groups<Codec>, threads, stream, packed, args.out, args.n);
}
