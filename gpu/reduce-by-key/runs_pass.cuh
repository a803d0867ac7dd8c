// Reduction by key as a pass (gpu/passes/pass.cuh), with the keys as the values' companion. A run
// belongs to the slice in which it ends. Reducing packs those runs' keys and results in place, so
// that finishing has only to add what came before to the first result, and copy.
#pragma once

#include "gpu/device/operator.cuh"
#include "gpu/device/segmented.cuh"
#include "gpu/passes/packing.cuh"
#include "gpu/passes/pass.cuh"

namespace {

using Working = WorkingOp::type;

// A value carried from slice to slice stays in the working form, unless a sum has a wider one.
using OpenOp = std::conditional_t<(sizeof(carry) > sizeof(elem)), CarryOp, WorkingOp>;

// The runs that have ended, and the values after them, combined.
struct KeyedRuns {
    using type = KeyedRuns;
    static constexpr bool COMMUTES = false;
    uint64_t count;
    OpenOp::type open;

    __device__ static KeyedRuns identity() { return {0, OpenOp::identity()}; }
    __device__ static KeyedRuns combine(KeyedRuns earlier, KeyedRuns later) {
        return {earlier.count + later.count,
                later.count ? later.open : OpenOp::combine(earlier.open, later.open)};
    }
};

template <class Key>
struct RunsPass : Pass<elem, KeyedRuns> {
    static constexpr int COMPANION_BITS = 8 * sizeof(Key);
    static constexpr size_t SINGLE_TILE_BYTES =
        (48 << 10) / (sizeof(elem) + sizeof(Key)) * sizeof(elem);

    // A lane takes so many neighbouring vectors, so that the warp scans once for a whole slice. An
    // odd number keeps the lanes on different banks.
    static constexpr int VECTOR_BYTES = Vector<elem>::SIZE * (sizeof(elem) + sizeof(Key));
    static constexpr int ROWS = VECTOR_BYTES <= 24 ? 5 : VECTOR_BYTES <= 48 ? 3 : 1;
    static_assert(SINGLE_TILE_BYTES / sizeof(elem) <= MAX_WARPS * ROWS * Slice<elem>::ROW_ITEMS);

    const Key *companion;
    Key *out_keys;
    elem *out;
    uint64_t *runs;

    __device__ static elem padding() { return identity(); }

    __device__ KeyedRuns reduce(const Slice<elem> &slice) const {
        Key *const all_keys = static_cast<Key *>(slice.companion);
        if (const int skew = companion_skew(*this, slice) / 8)
            remove_skew(Slice<Key>{all_keys, slice.first, slice.count + 1}, skew);
        Key keys[ITEMS];
        Working results[ITEMS];
        const uint32_t ends = load(slice, keys, results), count = __popc(ends);

#pragma unroll
        for (int k = 1; k < ITEMS; k++)
            if (!(ends >> (k - 1) & 1))
                results[k] = WorkingOp::combine(results[k - 1], results[k]);
        const Working open = warp_scan_within_segments<WorkingOp>(
            ends >> (ITEMS - 1) ? WorkingOp::identity() : results[ITEMS - 1],
            __ballot_sync(ALL_LANES, ends));
        const Working from_earlier_lanes = from_lane_below(open, 1);
        const uint32_t with_own = warp_inclusive_scan<Sum<uint32_t>>(count);

        Working *const first_result = packed(slice) + with_own - count;
        __syncwarp();
        store_kept(first_result, results, ends);
        store_kept(all_keys + with_own - count, keys, ends);
        if (ends && lane_index() > 0)
            *first_result = WorkingOp::combine(from_earlier_lanes, *first_result);
        return {from_lane(with_own, WARP - 1), from_lane(open, WARP - 1)};
    }

    __device__ void finish(const Slice<elem> &slice, KeyedRuns before, KeyedRuns own) const {
        const Key *const keys = static_cast<const Key *>(slice.companion);
        const int count = static_cast<int>(own.count), lane = lane_index();
        __syncwarp();
        if (lane == 0 && count > 0)
            packed(slice)[0] = OpenOp::combine(before.open, packed(slice)[0]);
#ifdef OPERATOR_IS_EXTREME
#pragma unroll 2
        for (int i = lane; i < count; i += WARP)
            slice.items[i] = from_working(packed(slice)[i]);
#endif
        if (count > WARP) {
            store_items(out + before.count, slice.items, count);
            store_items(out_keys + before.count, keys, count);
        } else if (lane < count) {
            out[before.count + lane] = slice.items[lane];
            out_keys[before.count + lane] = keys[lane];
        }
    }

    __device__ void conclude(KeyedRuns total) const {
        *runs = total.count;
    }

  private:
    static constexpr int IN_VECTOR = Vector<elem>::SIZE, ITEMS = ROWS * IN_VECTOR;

    struct alignas(std::min<size_t>(16, IN_VECTOR * sizeof(Key) &
                                            -(IN_VECTOR * sizeof(Key)))) KeyVector {
        Key item[IN_VECTOR];
    };

    __device__ static Working *packed(const Slice<elem> &slice) {
        return reinterpret_cast<Working *>(slice.items);
    }

    // Fetches the lane's items, and returns a bit for each that is the last of its run.
    __device__ uint32_t load(const Slice<elem> &slice, Key (&keys)[ITEMS],
                             Working (&values)[ITEMS]) const {
        const Key *const all_keys = static_cast<const Key *>(slice.companion);
        const int first = lane_index() * ITEMS;
        const bool has_every_row = slice.count == WARP * ITEMS;
#pragma unroll
        for (int done = 0; done < ITEMS; done += IN_VECTOR) {
            const bool exists = has_every_row || first + done < slice.count;
            // The key after the slice is wanted too.
            const int place = has_every_row || first + done <= slice.count ? first + done : 0;
            const Vector<elem> more = load_whole_vector(slice.items + (exists ? place : 0));
            const KeyVector more_keys = *reinterpret_cast<const KeyVector *>(all_keys + place);
#pragma unroll
            for (int k = 0; k < IN_VECTOR; k++) {
                values[done + k] = exists ? to_working(more.item[k]) : WorkingOp::identity();
                keys[done + k] = more_keys.item[k];
            }
        }
        const Key next = all_keys[min(first + ITEMS, slice.count)];
        uint32_t ends = 0;
#pragma unroll
        for (int k = 0; k < ITEMS; k++)
            if (keys[k] != (k + 1 < ITEMS ? keys[k + 1] : next))
                ends |= 1u << k;
        const int last = slice.count - 1 - first;
        const uint32_t input_ends = slice.first + slice.count == n;
        if ((!has_every_row || input_ends) && last < ITEMS)
            ends = last < 0 ? 0 : ends & (2u << last) - 1 | input_ends << last;
        return ends;
    }
};

} // namespace
