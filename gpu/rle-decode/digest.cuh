// The tuned decoder's first kernel, a pass (gpu/passes/pass.cuh) over the lengths. Nothing may be
// written until their total is known to fit, so the second kernel has to read them again. This
// leaves it a digest: each length in a byte, or half of one, and where each group of runs starts.
#pragma once

#include "gpu/rle-decode/lengths_pass.cuh"

struct Digest {
    static constexpr int GROUP = Slice<uint32_t>::ROW_ITEMS; // runs, four for each lane
    static constexpr int GROUPS_READ_PAST_END = 8;
    // In place of a word of four lengths, if one of them needs more than a byte.
    static constexpr uint32_t TOO_LONG = UINT32_MAX;

    // For each group, twice its start in the output, plus 1 if it has high halves.
    uint64_t *groups;
    // The halves of the bytes, for eight runs in a word, with zeros to the end of the last group.
    // Where a group's high halves are all zero, they are neither written nor read.
    uint32_t *low_halves, *high_halves;

    Digest(Scratch &scratch, uint64_t runs)
        : groups(scratch.take<uint64_t>(ceil_div(runs, GROUP) + GROUPS_READ_PAST_END)),
          low_halves(scratch.take<uint32_t>(round_up(runs, GROUP) / 8)),
          high_halves(scratch.take<uint32_t>(round_up(runs, GROUP) / 8)) {}

    // These two turn two words of bytes into their halves, and back again.
    __device__ static uint32_t lows_of(uint32_t first, uint32_t second) {
        return (first & LOW) | (second << 4 & ~LOW);
    }
    __device__ static uint32_t highs_of(uint32_t first, uint32_t second) {
        return (first >> 4 & LOW) | (second & ~LOW);
    }
    static constexpr uint32_t LOW = 0x0f0f0f0f;
};

struct DigestPass : LengthsPass {
    static constexpr int NOTE_BYTES_PER_ROW =
        sizeof(uint64_t); // as in Digest::groups, from the slice

    Digest digest;

    // Even lanes write the low halves, and odd lanes the high ones.
    __device__ uint64_t reduce(const Slice<uint32_t> &slice) const {
        const bool is_odd = lane_index() % 2;
        uint32_t *halves =
            (is_odd ? digest.high_halves : digest.low_halves) + slice.first / 8 + lane_index() / 2;
        uint64_t total = 0;
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            const Vector<uint32_t> lengths = slice.vector(row);
            const auto [a, b, c, d] = lengths.item;
            const uint32_t own = (a | b | c | d) > UINT8_MAX ? Digest::TOO_LONG
                                                             : a + (b << 8) + (c << 16) + (d << 24);
            const uint32_t other = __shfl_xor_sync(ALL_LANES, own, 1);
            const bool has_highs = __any_sync(ALL_LANES, own & ~Digest::LOW);
            if (!is_odd || has_highs)
                halves[row * WARP / 2] =
                    is_odd ? Digest::highs_of(other, own) : Digest::lows_of(own, other);
            if (lane_index() == 0)
                static_cast<uint64_t *>(slice.notes)[row] = 2 * total + has_highs;
            total += warp_reduce<Op>(wide_sum(lengths));
        }
        return total;
    }

    __device__ void finish(const Slice<uint32_t> &slice, uint64_t before, uint64_t) const {
        __syncwarp();
        if (lane_index() < slice.rows())
            digest.groups[slice.first / Digest::GROUP + lane_index()] =
                2 * before + static_cast<const uint64_t *>(slice.notes)[lane_index()];
    }
};
