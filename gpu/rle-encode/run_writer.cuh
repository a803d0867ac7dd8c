// Turns bits that mark where runs end into values and lengths. The warp lists the ends in shared
// memory and then shares the list out evenly, so that neighbouring lanes write neighbouring runs.
#pragma once

#include "gpu/device/vector.cuh"

template <class T>
struct RunWriter {
    static constexpr int STRETCH = WARP * 32; // items: a word of bits for each lane
    static constexpr int PIECE = WARP * 8;    // items: eight for each lane
    static constexpr int ROOM = 2 * PIECE;    // ends in the list

    const T *items;
    uint16_t *list;
    T *values;
    uint32_t *lengths; // null if they are not wanted
    uint32_t last_end; // before the list; counted from `items`, modulo 2^32 like a length
    int listed = 0;

    // Takes the stretch that starts at `first`, in a slice of `count` items.
    __device__ void add(int first, int count, uint32_t ends) {
        const int most = warp_reduce<Max<uint32_t>, uint32_t>(__popc(ends));
        if (most == 0)
            return;
        const int through = warp_inclusive_scan<Sum<int>>(__popc(ends));
        if (most * WARP <= ROOM)
            list_by_ends(first, ends, through);
        else
            list_by_items(first, min(count - first, STRETCH), ends, through);
    }

    // Values and lengths each start a few lanes early, so that the warp's stores are aligned.
    __device__ void flush() {
        constexpr int TOGETHER = 3;
        const int values_early = reinterpret_cast<uintptr_t>(values) / sizeof *values % WARP;
        const int lengths_early = reinterpret_cast<uintptr_t>(lengths) / sizeof *lengths % WARP;
        int value_run = lane_index() - values_early, length_run = lane_index() - lengths_early;
        T *value_to = values + value_run;
        uint32_t *length_to = lengths + length_run;
        const int listed_lengths = lengths ? listed : 0;
        __syncwarp();
#pragma unroll 1
        for (int left = listed + max(values_early, lengths_early); left > 0;
             left -= TOGETHER * WARP) {
            auto exists = [](int run, int k, int count) {
                return static_cast<unsigned>(run + k * WARP) < count;
            };
            decltype(T{} + 0u) value[TOGETHER]; // a whole register at the least
            uint32_t length[TOGETHER];
#pragma unroll
            for (int k = 0; k < TOGETHER; k++) {
                if (exists(value_run, k, listed))
                    value[k] = items[list[value_run + k * WARP]];
                const uint16_t *end = list + length_run + k * WARP;
                if (exists(length_run, k, listed_lengths))
                    length[k] = *end - (k == 0 && length_run == 0 ? last_end : end[-1]);
            }
#pragma unroll
            for (int k = 0; k < TOGETHER; k++) {
                if (exists(value_run, k, listed))
                    value_to[k * WARP] = value[k];
                if (exists(length_run, k, listed_lengths))
                    length_to[k * WARP] = length[k];
            }
            value_run += TOGETHER * WARP;
            length_run += TOGETHER * WARP;
            value_to += TOGETHER * WARP;
            length_to += TOGETHER * WARP;
        }
        last_end = list[listed - 1];
        values += listed;
        lengths += listed_lengths;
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

    // A much cheaper step for each item. Lanes take only eight at a time, or their places in the
    // list would be so far apart as to share a few banks.
    __device__ void list_by_items(int first, int count, uint32_t ends, int through) {
        int before_piece = 0;
#pragma unroll 1
        for (int piece = 0; piece * PIECE < count; piece++) {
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
