// Reduction by key as a pass (gpu/passes/pass.cuh), with the keys as the values' companion. A run
// belongs to the slice in which it ends. Reducing packs those runs' keys and results in place, so
// that finishing has only to add what came before to the first result, and copy.
#pragma once

#include "gpu/device/operator.cuh"
#include "gpu/passes/packing.cuh"
#include "gpu/passes/pass.cuh"

namespace {

// The runs that have ended, and the values after them, combined.
struct KeyedRuns {
    using type = KeyedRuns;
    static constexpr bool COMMUTES = false;
    uint64_t count;
    carry open;

    __device__ static KeyedRuns identity() { return {0, CarryOp::identity()}; }
    __device__ static KeyedRuns combine(KeyedRuns earlier, KeyedRuns later) {
        return {earlier.count + later.count,
                later.count ? later.open : CarryOp::combine(earlier.open, later.open)};
    }
};

template <class Key>
struct RunsPass : Pass<elem, KeyedRuns> {
    static constexpr int COMPANION_BITS = 8 * sizeof(Key);
    static constexpr size_t SINGLE_TILE_BYTES =
        (48 << 10) / (sizeof(elem) + sizeof(Key)) * sizeof(elem);

    const Key *companion;
    Key *out_keys;
    elem *out;
    uint64_t *runs;

    __device__ static elem padding() { return identity(); }

    __device__ KeyedRuns reduce(const Slice<elem> &slice) const {
        Key *const keys = static_cast<Key *>(slice.companion);
        if (const int skew = companion_skew(*this, slice) / 8)
            remove_skew(Slice<Key>{keys, slice.first, slice.count + 1}, skew);
        int packed = 0;
        Working open = WorkingOp::identity();
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            const Vector<elem> values = slice.vector(row);
            const LaneKeys own = *reinterpret_cast<const LaneKeys *>(keys + slice.place(row));
            const uint32_t ends = ends_among(slice, row, own, keys[slice.place(row) + ITEMS]);
            const uint32_t count = __popc(ends),
                           with_own = warp_inclusive_scan<Sum<uint32_t>>(count);
            Working running = open_before_lane(values, ends, open);
            __syncwarp();

            elem results[ITEMS];
#pragma unroll
            for (int k = 0; k < ITEMS; k++) {
                running = WorkingOp::combine(running, to_working(values.item[k]));
                results[k] = from_working(running);
                running = ends >> k & 1 ? WorkingOp::identity() : running;
            }
            store_kept(slice.items + packed + with_own - count, results, ends);
            store_kept(keys + packed + with_own - count, own.item, ends);
            packed += from_lane(with_own, WARP - 1);
            open = from_lane(running, WARP - 1);
        }
        return {static_cast<uint64_t>(packed), widen(from_working(open))};
    }

    __device__ void finish(const Slice<elem> &slice, KeyedRuns before, KeyedRuns own) const {
        if (own.count == 0)
            return;
        __syncwarp();
        if (lane_index() == 0)
            slice.items[0] = narrow(combine_carries(before.open, widen(slice.items[0])));
        const int count = static_cast<int>(own.count);
        store_items(out + before.count, slice.items, count);
        store_items(out_keys + before.count, static_cast<const Key *>(slice.companion), count);
    }

    __device__ void conclude(KeyedRuns total) const {
        *runs = total.count;
    }

  private:
    using Working = WorkingOp::type;
    static constexpr int ITEMS = Vector<elem>::SIZE;

    struct alignas(ITEMS * sizeof(Key) % 16 == 0 ? 16 : sizeof(Key)) LaneKeys {
        Key item[ITEMS];
    };

    // A bit for each of the lane's items that is the last of its run.
    __device__ uint32_t ends_among(const Slice<elem> &slice, int row, const LaneKeys &own,
                                   Key next) const {
        uint32_t ends = 0;
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            ends |= (own.item[k] != (k + 1 < ITEMS ? own.item[k + 1] : next)) << k;
        const int last = slice.count - 1 - slice.place(row);
        if (slice.first + slice.count == n && last < ITEMS)
            ends = last < 0 ? 0 : ends & (1u << last) - 1 | 1u << last;
        return ends;
    }

    // The part of the lane's first run that lies in earlier lanes and rows. It is a scan across
    // the warp, in which a lane reaches back only as far as the nearest end.
    __device__ static Working open_before_lane(const Vector<elem> &values, uint32_t ends,
                                               Working before_row) {
        Working open = WorkingOp::identity();
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            open = ends >> k & 1 ? WorkingOp::identity()
                                 : WorkingOp::combine(open, to_working(values.item[k]));
        const uint32_t enders = __ballot_sync(ALL_LANES, ends != 0);
        const int reach = __clz((enders | 1) << (WARP - 1 - lane_index()));
#pragma unroll
        for (int distance = 1; distance < WARP; distance *= 2) {
            const Working earlier = from_lane_below(open, distance);
            if (distance <= reach)
                open = WorkingOp::combine(earlier, open);
        }
        const Working in_row = from_lane_below(open, 1);
        if (lane_index() == 0)
            return before_row;
        return enders & lanes_below() ? in_row : WorkingOp::combine(before_row, in_row);
    }
};

} // namespace
