// Reading a stream that may be damaged.
#pragma once

#include "gpu/lines/group.cuh"
#include "rungs.h"

struct Packed {
    const uint32_t *start;
    uint64_t words;
    uint64_t groups; // none, if the stream is too short for its directory
    uint32_t *status;

    // One thread calls this, before any calls expect().
    __device__ void check_frame(uint32_t magic, uint64_t n, uint32_t line) const {
        *status = frame_is_sound(magic, start, words, n, line) ? RUNGS_OK : RUNGS_DAMAGED_INPUT;
    }

    __device__ void expect(bool sound) const {
        if (!sound)
            *status = RUNGS_DAMAGED_INPUT;
    }
};

inline Packed packed_at(const uint32_t *start, uint64_t words, uint64_t n, uint32_t line,
                        uint32_t *status) {
    return {start, words, frame_fits(words, n, line) ? frame_groups(n, line) : 0, status};
}

// Queues the check of the stream's frame, which sets the status, and clears `sum` if there is one.
// A failure to launch shows in the launch that follows.
Packed open_packed(uint32_t magic, const uint32_t *start, uint64_t words, uint64_t n, uint32_t line,
                   uint32_t *status, uint32_t *sum, cudaStream_t stream);

// What a lane needs of its group's entry in the directory.
struct Entry {
    frame_extent extent;
    uint32_t codes, checksum;

    __device__ uint32_t own_code() const {
        return codes >> lane_index() % FRAME_CODES_PER_WORD * 4 & 15;
    }

    // Given each lane's share of the sum of the records' words. The whole warp calls this.
    template <class Codec>
    __device__ bool matches(uint32_t sum) const {
        const uint32_t code = own_code();
        return (warp_reduce<WordSum>(sum + frame_placed_code(code, lane_index())) == checksum) &
               (code <= Codec::LAST_CODE);
    }
};

__device__ inline Entry entry_of(const Packed &packed, uint64_t group) {
    const uint32_t *entry = packed.start + frame_entry_at(group);
    return {frame_extent_of(packed.start, packed.words, group, packed.groups),
            entry[FRAME_CODES_AT + lane_index() / FRAME_CODES_PER_WORD], entry[FRAME_CHECKSUM_AT]};
}

// The whole warp calls this, and each lane gets its line's record: a scan of the lengths that the
// codes imply. All get null if the records would not fill the entry's extent, inside the stream.
template <class Codec>
__device__ const uint32_t *find_record(const Packed &packed, const Entry &entry) {
    const Scanned<uint32_t> place = warp_scan<WordSum>(Codec::record_words(entry.own_code()));
    const bool sound = frame_extent_is_inside(entry.extent, packed.words) &&
                       entry.extent.end - entry.extent.begin == place.total;
    packed.expect(sound);
    return sound ? packed.start + entry.extent.begin + place.before : nullptr;
}

// A group's decoded lines in shared memory. Their vectors are swizzled, so that neither a lane for
// each line nor a lane for each vector meets a bank conflict.
struct ParkedLines {
    uint4 *vectors;

    __device__ uint4 &operator[](int vector) const { return vectors[vector ^ (vector / 8 % 4)]; }

    template <int SIZE>
    __device__ void put_own(const uint32_t (&line)[SIZE]) const {
#pragma unroll
        for (int i = 0; i < SIZE; i += 4)
            (*this)[(lane_index() * SIZE + i) / 4] = {line[i], line[i + 1], line[i + 2],
                                                      line[i + 3]};
    }
};
