// Turns bits that mark where runs end into values and lengths. The warp lists the ends in shared
// memory and then shares the list out evenly, so that neighbouring lanes write neighbouring runs.
#pragma once

#include "gpu/device/vector.cuh"

struct RunWriter {
    static constexpr int STRETCH = WARP * 32; // bytes: a word of bits for each lane
    static constexpr int PIECE = WARP * 8;    // the least room that the list may have

    const uint8_t *bytes;
    uint16_t *list;
    int room;
    uint8_t *values;
    uint32_t *lengths;
    uint32_t last_end; // before the list; counted from `bytes`, modulo 2^32 like a length
    int listed = 0;

    // Takes the stretch that starts at `first`.
    __device__ void add(int first, uint32_t ends) {
        const int most = warp_reduce<Max<uint32_t>>(__popc(ends));
        if (most == 0)
            return;
        const int through = warp_inclusive_scan<Sum<int>>(__popc(ends));
        if (most * WARP <= room)
            list_by_ends(first, ends, through);
        else
            list_by_bytes(first, ends, through);
    }

    // Starts a few lanes early, so that each of the warp's stores of lengths is an aligned line.
    __device__ void flush() {
        constexpr int TOGETHER = 4;
        const int early = reinterpret_cast<uintptr_t>(lengths) / sizeof *lengths % WARP;
        int run = lane_index() - early;
        uint8_t *value_to = values + run;
        uint32_t *length_to = lengths + run;
        __syncwarp();
#pragma unroll 1
        for (int done = -early; done < listed; done += TOGETHER * WARP) {
            auto exists = [&](int k) { return static_cast<unsigned>(run + k * WARP) < listed; };
            uint32_t value[TOGETHER], length[TOGETHER];
#pragma unroll
            for (int k = 0; k < TOGETHER; k++)
                if (exists(k)) {
                    const uint16_t *end = list + run + k * WARP;
                    value[k] = bytes[*end];
                    length[k] = *end - (k == 0 && run == 0 ? last_end : end[-1]);
                }
#pragma unroll
            for (int k = 0; k < TOGETHER; k++)
                if (exists(k)) {
                    value_to[k * WARP] = value[k];
                    length_to[k * WARP] = length[k];
                }
            run += TOGETHER * WARP;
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
        if (listed + count > room)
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
