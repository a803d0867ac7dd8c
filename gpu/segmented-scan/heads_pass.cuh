// Segmented scan as a pass (gpu/passes/pass.cuh), with the bits of heads.cuh as its companion. A
// lane takes neighbouring vectors, not one of each row, so that the lanes meet once in a slice.
#pragma once

#include "gpu/passes/pass.cuh"
#include "gpu/segments/lanes.cuh"

namespace {

struct HeadsPass : Pass<elem, Open> {
    static constexpr int COMPANION_BITS = 1;

    const uint32_t *companion;
    elem *out;
    rungs_scan_kind kind;
    const Open *before_input; // null if there is nothing before it
    Open *after_input;

    __device__ static elem padding() { return identity(); }

    __device__ Open reduce(const Slice<elem> &slice) const {
        return meet(slice, CarryOp::identity()).of_warp;
    }

    __device__ void finish(const Slice<elem> &slice, Open before, Open) const {
        Working open = meet(slice, with_earlier(before).open).before_lane;
#pragma unroll
        for (int k = 0; k < slice.rows(); k++) {
            const int at = place(slice, k);
            Vector<elem> vector = load_whole_vector(slice.items + at);
            open = scan_within_segments(open, vector.item, heads_at(slice, at), kind);
            store_whole_vector(slice.items + at, vector);
        }
        store_slice(out + slice.first, slice);
    }

    __device__ void conclude(Open total) const {
        *after_input = with_earlier(total);
    }

  private:
    static constexpr int SIZE = Vector<elem>::SIZE;

    __device__ Open with_earlier(Open total) const {
        return before_input && !total.restarts ? Open::combine(*before_input, total) : total;
    }

    __device__ static int place(const Slice<elem> &slice, int k) {
        return (lane_index() * slice.rows() + k) * SIZE;
    }

    __device__ uint32_t heads_at(const Slice<elem> &slice, int at) const {
        const unsigned bit = companion_skew(*this, slice) + at;
        const uint32_t *word = static_cast<const uint32_t *>(slice.companion) + bit / 32;
        const uint32_t heads =
            32 % SIZE ? __funnelshift_r(word[0], word[1], bit) : word[0] >> bit % 32;
        return heads & (1u << (slice.is_inner ? SIZE : min(max(slice.count - at, 0), SIZE))) - 1;
    }

    __device__ MetLanes meet(const Slice<elem> &slice, carry before) const {
        Working open = WorkingOp::identity();
        uint32_t any_head = 0;
#pragma unroll
        for (int k = 0; k < slice.rows(); k++) {
            const int at = place(slice, k);
            const uint32_t heads = heads_at(slice, at);
            open = fold_within_segments(open, load_whole_vector(slice.items + at).item, heads);
            any_head |= heads;
        }
        return meet_lanes(open, any_head, before);
    }
};

} // namespace
