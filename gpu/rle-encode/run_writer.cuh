// Turns bits that mark where runs end into values and lengths. The warp lists the ends in shared
// memory and then shares the list out evenly, so that neighbouring lanes write neighbouring runs.
#pragma once

#include "gpu/device/vector.cuh"

struct RunWriter {
    static constexpr int STRETCH = WARP * 32; // bytes: a word of bits for each lane
    static constexpr int PIECE = WARP * 8;    // bytes: eight for each lane
    static constexpr int ROOM = 2 * PIECE;    // ends in the list

    const uint8_t *bytes;
    uint16_t *list;
    uint8_t *values;
    uint32_t *lengths;
    uint32_t last_end; // before the list; counted from `bytes`, modulo 2^32 like a length
    int listed = 0;

    // Takes the stretch that starts at `first`.
    __device__ void add(int first, uint32_t ends) {
        const int most = warp_reduce<Max<uint32_t>, uint32_t>(__popc(ends));
        if (most == 0)
            return;
        const int through = warp_inclusive_scan<Sum<int>>(__popc(ends));
        if (most * WARP <= ROOM)
            list_by_ends(first, ends, through);
        else
            list_by_bytes(first, ends, through);
    }

    // Values and lengths each start a few lanes early, so that the warp's stores are aligned.
    __device__ void flush() {
        constexpr int TOGETHER = 3;
        const int values_early = reinterpret_cast<uintptr_t>(values) % WARP;
        const int lengths_early = reinterpret_cast<uintptr_t>(lengths) / sizeof *lengths % WARP;
        int value_run = lane_index() - values_early, length_run = lane_index() - lengths_early;
        uint8_t *value_to = values + value_run;
        uint32_t *length_to = lengths + length_run;
        __syncwarp();
#pragma unroll 1
        for (int left = listed + max(values_early, lengths_early); left > 0;
             left -= TOGETHER * WARP) {
            auto exists = [&](int run, int k) {
                return static_cast<unsigned>(run + k * WARP) < listed;
            };
            uint32_t value[TOGETHER], length[TOGETHER];
#pragma unroll
            for (int k = 0; k < TOGETHER; k++) {
                if (exists(value_run, k))
                    value[k] = bytes[list[value_run + k * WARP]];
                const uint16_t *end = list + length_run + k * WARP;
                if (exists(length_run, k))
                    length[k] = *end - (k == 0 && length_run == 0 ? last_end : end[-1]);
            }
#pragma unroll
            for (int k = 0; k < TOGETHER; k++) {
                if (exists(value_run, k))
                    value_to[k * WARP] = value[k];
                if (exists(length_run, k))
                    length_to[k * WARP] = length[k];
            }
            value_run += TOGETHER * WARP;
            length_run += TOGETHER * WARP;
            value_to += TOGETHER * WARP;
            length_to += TOGETHER * WARP;
        }
        last_end = list[listed - 1];
        values += listed;
        lengths += listed;
        listed = 0;
        __syncwarp();
    }

  private:
    // The place in the list for so many more.
    __device__ uint16_t *reserve(int count) {
        if (listed + count > ROOM)
            flush();
        listed += count;
        return list + listed - count;
    }

    // A step for each end of the lane that has the most.
    __device__ void list_by_ends(int first, uint32_t ends, int through) {
        uint16_t *to = reserve(from_lane(through, WARP - 1)) + through;
#pragma unroll 1
        while (ends) {
            const int last = 31 - __clz(ends);
            *--to = first + 32 * lane_index() + last;
            ends ^= 1u << last;
        }
    }

    // A much cheaper step for each byte. Lanes take only eight at a time, or their places in the
    // list would be so far apart as to share a few banks.
    __device__ void list_by_bytes(int first, uint32_t ends, int through) {
        int before_piece = 0;
#pragma unroll 1
        for (int piece = 0; piece < STRETCH / PIECE; piece++) {
            const int owner = 8 * piece + lane_index() / 4;
            const uint32_t bits = from_lane(ends, owner) >> lane_index() % 4 * 8;
            const int place = from_lane(through, owner) - __popc(bits) - before_piece;
            const int through_piece = from_lane(through, 8 * piece + 7);
            uint16_t *to = reserve(through_piece - before_piece) + place;
#pragma unroll
            for (int k = 0; k < 8; k++)
                if (bits >> k & 1)
                    *to++ = first + piece * PIECE + 8 * lane_index() + k;
            before_piece = through_piece;
        }
    }
};
