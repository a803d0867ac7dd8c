// The tuned decoder's first kernel, a pass (gpu/passes/pass.cuh) over the lengths. Nothing may be
// written until their total is known to fit, so the second kernel has to read them again. This
// leaves it a digest: where each group of runs starts, and what it takes to read less of them.
#pragma once

#include "gpu/passes/pass.cuh"
#include "gpu/rle-decode/verdict.cuh"

constexpr int GROUP = Slice<uint32_t>::ROW_ITEMS; // runs, four for each lane

// Beside wide values the lengths are little of the traffic, so they are not copied. A group is
// flagged unless they are all 1, as where nothing repeats, and only then are they read again.
struct Digest {
    static constexpr int GROUPS_READ_PAST_END = 8;

    uint64_t *groups; // for each, twice its start in the output, plus 1 if it is flagged

    Digest(Scratch &scratch, uint64_t runs)
        : groups(scratch.take<uint64_t>(ceil_div(runs, GROUP) + GROUPS_READ_PAST_END)) {}

    // A warp gives it a group, and learns whether that is flagged.
    __device__ bool take(uint64_t, const Vector<uint32_t> &lengths) const {
        const auto [a, b, c, d] = lengths.item;
        return __any_sync(ALL_LANES, (a ^ 1) | (b ^ 1) | (c ^ 1) | (d ^ 1));
    }
};

// Beside bytes they are most of it, so each is kept in a byte, or half of one.
struct PackedDigest : Digest {
    // In place of a word of four lengths, if one of them needs more than a byte.
    static constexpr uint32_t TOO_LONG = UINT32_MAX;
    static constexpr uint32_t LOW = 0x0f0f0f0f;

    // The halves of the bytes, for eight runs in a word, with zeros to the end of the last group.
    // Only a flagged group has high halves; another's are zero, and neither written nor read.
    uint32_t *low_halves, *high_halves;

    PackedDigest(Scratch &scratch, uint64_t runs)
        : Digest(scratch, runs), low_halves(scratch.take<uint32_t>(round_up(runs, GROUP) / 8)),
          high_halves(scratch.take<uint32_t>(round_up(runs, GROUP) / 8)) {}

    // These two turn two words of bytes into their halves, and back again.
    __device__ static uint32_t lows_of(uint32_t first, uint32_t second) {
        return (first & LOW) | (second << 4 & ~LOW);
    }
    __device__ static uint32_t highs_of(uint32_t first, uint32_t second) {
        return (first >> 4 & LOW) | (second & ~LOW);
    }

    // Even lanes write the low halves, and odd lanes the high ones.
    __device__ bool take(uint64_t group, const Vector<uint32_t> &lengths) const {
        const bool is_odd = lane_index() % 2;
        const auto [a, b, c, d] = lengths.item;
        const uint32_t own =
            (a | b | c | d) > UINT8_MAX ? TOO_LONG : a + (b << 8) + (c << 16) + (d << 24);
        const uint32_t other = __shfl_xor_sync(ALL_LANES, own, 1);
        const bool has_highs = __any_sync(ALL_LANES, own & ~LOW);
        uint32_t *halves = (is_odd ? high_halves : low_halves) + lane_index() / 2;
        if (!is_odd || has_highs)
            halves[group * (GROUP / 8)] = is_odd ? highs_of(other, own) : lows_of(own, other);
        return has_highs;
    }
};

template <class T>
using DigestFor = std::conditional_t<sizeof(T) == 1, PackedDigest, Digest>;

template <class T>
struct DigestPass : Pass<uint32_t, Sum<uint64_t>> {
    // As in Digest::groups, from the slice.
    static constexpr int NOTE_BYTES_PER_ROW = sizeof(uint64_t);

    DecodeVerdict verdict;
    DigestFor<T> digest;

    __device__ uint64_t reduce(const Slice<uint32_t> &slice) const {
        uint64_t total = 0;
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            const Vector<uint32_t> lengths = slice.vector(row);
            const auto [a, b, c, d] = lengths.item;
            const bool flagged = digest.take(slice.first / GROUP + row, lengths);
            if (lane_index() == 0)
                static_cast<uint64_t *>(slice.notes)[row] = 2 * total + flagged;
            total += warp_reduce<Op>(uint64_t{a} + b + c + d);
        }
        return total;
    }

    __device__ void finish(const Slice<uint32_t> &slice, uint64_t before, uint64_t) const {
        __syncwarp();
        if (lane_index() < slice.rows())
            digest.groups[slice.first / GROUP + lane_index()] =
                2 * before + static_cast<const uint64_t *>(slice.notes)[lane_index()];
    }

    __device__ void conclude(uint64_t total) const {
        verdict.give(total);
    }
};
