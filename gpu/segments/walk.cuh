// One warp's walk along a stretch of the path (suites/segments/path.h), a slice of elements at a
// time. While the next slice loads, the warp marks the heads that the offsets put in this one, and
// scans it in shared memory. A scan then stores the slice. A reduction goes through the same
// offsets again, and picks the value before each end. It never waits for another warp.
#pragma once

#include "gpu/passes/slice.cuh"
#include "gpu/segments/lanes.cuh"
#include "suites/segments/path.h"

namespace {

struct SegmentsJob {
    const elem *in;
    elem *out;
    uint64_t n;
    rungs_segments segments;
    rungs_scan_kind kind;
    uint32_t *status;
};

// An odd number, so that lanes read their own items from different banks, wherever a slice starts.
constexpr int LANE_ITEMS = std::min<int>(15, 72 / sizeof(elem) | 1);
constexpr int SLICE_ITEMS = WARP * LANE_ITEMS;

struct alignas(SECTOR_BYTES) WalkSpace {
    static constexpr int STAGES = 2;
    char slices[STAGES][SLICE_ITEMS * sizeof(elem) + SECTOR_BYTES];
    // A byte for each item, so that marking needs no atomics.
    uint4 is_head[WARP];
};

class Walk {
  public:
    bool damaged = false;

    __device__ Walk(const SegmentsJob &job, stretch part, WalkSpace &space)
        : job_(job), space_(space), part_(part), fetched_(part.from.segment) {
        space_.is_head[lane_index()] = {};
        __syncwarp();
    }

    // Both take the total of the segment that is open at the start. This returns that at the end.
    __device__ carry reduce(carry open) {
        find_next_end();
        for_each_slice(part_.from.element, [&](const Slice<elem> &slice) {
            const uint64_t first_segment = part_.from.segment;
            const bool has_ends = mark_heads(slice);
            await(slice);
            if (!has_ends) {
                open = combine_carries(open, total_of(slice));
                return;
            }
            const elem before_slice = narrow(open);
            open = scan_into(slice.items, slice, open, RUNGS_INCLUSIVE);
            with_offsets([&](const auto *offsets) {
                pick_results(offsets, first_segment, slice, before_slice);
            });
        });
        return open;
    }

    __device__ void scan(carry open) {
        find_next_end();
        if (HAS_TWO_ZEROS &&
            segment_start(job_.segments, part_.from.segment) == part_.from.element &&
            lane_index() == 0)
            mark(0);
        for_each_slice(part_.from.element, [&](Slice<elem> slice) {
            mark_heads(slice);
            await(slice);
            elem *const aligned = static_cast<elem *>(slice.workspace);
            open = scan_into(aligned, slice, open, job_.kind);
            slice.items = aligned;
            store_slice(job_.out + slice.first, slice);
        });
    }

    __device__ carry total_of_tail() {
        carry total = CarryOp::identity();
        for_each_slice(start_of_tail(job_.segments, part_), [&](const Slice<elem> &slice) {
            await(slice);
            total = combine_carries(total, total_of(slice));
        });
        return total;
    }

    __device__ bool is_finished() const { return part_.from.segment == part_.to.segment; }

  private:
    static constexpr int STAGES = WalkSpace::STAGES;
    // Offsets are read so many at a time, and fetched into the L2 cache so far ahead.
    static constexpr int OFFSET_ROWS = 4, ROUND = OFFSET_ROWS * WARP, FETCH_AHEAD = 4 * ROUND;

    // The last slice is never full, so that an end after the last element falls within it.
    template <class Step>
    __device__ void for_each_slice(uint64_t first, Step step) {
#pragma unroll 1
        for (int ahead = 0; ahead < STAGES - 1; ahead++)
            load(slice_at(first + ahead * SLICE_ITEMS, ahead));
#pragma unroll 1
        for (int stage = 0; first <= part_.to.element; first += SLICE_ITEMS) {
            load(slice_at(first + (STAGES - 1) * SLICE_ITEMS, (stage ? stage : STAGES) - 1));
            step(slice_at(first, stage));
            __syncwarp();
            stage = stage + 1 < STAGES ? stage + 1 : 0;
        }
    }

    // Its items lie within a sector as they do in global memory. The workspace is that sector.
    __device__ Slice<elem> slice_at(uint64_t first, int stage) const {
        char *const room = space_.slices[stage];
        const int skew = reinterpret_cast<uintptr_t>(job_.in + first) % SECTOR_BYTES;
        const int count =
            first < part_.to.element ? min_u64(part_.to.element - first, SLICE_ITEMS) : 0;
        return {reinterpret_cast<elem *>(room + skew),
                first,
                count,
                nullptr,
                room,
                first >= SECTOR_BYTES && first + SLICE_ITEMS + SECTOR_BYTES <= job_.n};
    }

    __device__ void load(const Slice<elem> &slice) const {
        char *const to = static_cast<char *>(slice.workspace);
        const int skew = reinterpret_cast<char *>(slice.items) - to, end = skew + slice.bytes();
        const char *const from = reinterpret_cast<const char *>(job_.in + slice.first) - skew;
        if (slice.is_inner) {
#pragma unroll
            for (int row = 0; row < sizeof space_.slices[0]; row += ROW_BYTES)
                if (const int at = row + 16 * lane_index(); at < end)
                    start_copy(to + at, from + at);
        } else if (slice.count) {
            start_copying_part(to, from, skew, end);
        }
        end_batch_of_copies();
    }

    __device__ static void await(const Slice<elem> &slice) {
        await_copies<STAGES - 1>();
#pragma unroll 1
        for (int i = slice.count + lane_index(); i < SLICE_ITEMS; i += WARP)
            slice.items[i] = identity();
        __syncwarp();
    }

    __device__ static carry total_of(const Slice<elem> &slice) {
        const elem *own = slice.items + lane_index() * LANE_ITEMS;
        Working total = to_working(own[0]);
#pragma unroll
        for (int k = 1; k < LANE_ITEMS; k++)
            total = WorkingOp::combine(total, to_working(own[k]));
        return widen(from_working(warp_reduce<WorkingOp>(total)));
    }

    __device__ carry scan_into(elem *results, const Slice<elem> &slice, carry before,
                               rungs_scan_kind kind) const {
        elem items[LANE_ITEMS];
#pragma unroll
        for (int k = 0; k < LANE_ITEMS; k++)
            items[k] = slice.items[lane_index() * LANE_ITEMS + k];
        const uint32_t heads = take_heads();
        const MetLanes met =
            meet_lanes(fold_within_segments(WorkingOp::identity(), items, heads), heads, before);
        scan_within_segments(met.before_lane, items, heads, kind);
        __syncwarp();
#pragma unroll
        for (int k = 0; k < LANE_ITEMS; k++)
            results[lane_index() * LANE_ITEMS + k] = items[k];
        __syncwarp();
        return Open::combine({before}, met.of_warp).open;
    }

    __device__ void mark(unsigned item) const {
        constexpr int SPARE = sizeof(uint4) - LANE_ITEMS;
        reinterpret_cast<uint8_t *>(space_.is_head)[item + item / LANE_ITEMS * SPARE] = 1;
    }

    // Clears the lane's marks. A multiplication gathers eight of them into a byte.
    __device__ uint32_t take_heads() const {
        const uint4 marks = space_.is_head[lane_index()];
        space_.is_head[lane_index()] = {};
        auto gather = [](uint32_t low, uint32_t high) {
            return (low + 16 * high) * 0x01020408 >> 24;
        };
        return gather(marks.x, marks.y) | gather(marks.z, marks.w) << 8;
    }

    // Only the loops over offsets are compiled for both widths.
    template <class Loop>
    __device__ void with_offsets(Loop loop) const {
        if (job_.segments.size == sizeof(uint64_t))
            loop(static_cast<const uint64_t *>(job_.segments.offsets));
        else
            loop(static_cast<const uint32_t *>(job_.segments.offsets));
    }

    __device__ void find_next_end() {
        next_end_ =
            is_finished() ? UINT64_MAX : segment_start(job_.segments, part_.from.segment + 1);
    }

    // Passes every segment that ends in the slice, and returns whether there was one.
    __device__ bool mark_heads(const Slice<elem> &slice) {
        if (next_end_ - slice.first >= SLICE_ITEMS)
            return false;
        with_offsets([&](const auto *offsets) {
            while (mark_a_round(offsets, slice.first) == ROUND) {
            }
        });
        find_next_end();
        return true;
    }

    template <class Offset>
    __device__ int mark_a_round(const Offset *offsets, uint64_t first) {
        const int left = min_u64(part_.to.segment - part_.from.segment, ROUND);
        const Offset *const own = offsets + part_.from.segment + lane_index();
        Offset starts[OFFSET_ROWS] = {}, ends[OFFSET_ROWS] = {};
#pragma unroll
        for (int row = 0; row < OFFSET_ROWS; row++)
            if (row * WARP + lane_index() < left) {
                starts[row] = __ldg(own + row * WARP);
                ends[row] = __ldg(own + row * WARP + 1);
            }
        constexpr int IN_SECTOR = SECTOR_BYTES / sizeof(Offset);
#pragma unroll 1
        for (; fetched_ < part_.from.segment + FETCH_AHEAD; fetched_ += WARP * IN_SECTOR)
            prefetch(offsets + min_u64(fetched_ + lane_index() * IN_SECTOR, part_.to.segment));

        int passed = 0;
#pragma unroll
        for (int row = 0; row < OFFSET_ROWS && passed == row * WARP; row++) {
            const Offset item = ends[row] - static_cast<Offset>(first);
            const bool is_within = row * WARP + lane_index() < left && item < SLICE_ITEMS;
            damaged |= ends[row] < starts[row];
            // Of the segments that end at one place, only the first marks it.
            if (is_within && ends[row] != starts[row])
                mark(item);
            passed += __popc(__ballot_sync(ALL_LANES, is_within));
        }
        part_.from.segment += passed;
        return passed;
    }

    template <class Offset>
    __device__ void pick_results(const Offset *offsets, uint64_t first_segment,
                                 const Slice<elem> &slice, elem before_slice) const {
        for (uint64_t base = first_segment; base < part_.from.segment; base += ROUND) {
            const int left = min_u64(part_.from.segment - base, ROUND);
            const Offset *const own = offsets + base + lane_index();
            Offset starts[OFFSET_ROWS], ends[OFFSET_ROWS];
#pragma unroll
            for (int row = 0; row < OFFSET_ROWS; row++)
                if (row * WARP + lane_index() < left) {
                    starts[row] = __ldg(own + row * WARP);
                    ends[row] = __ldg(own + row * WARP + 1);
                }
#pragma unroll
            for (int row = 0; row < OFFSET_ROWS && row * WARP < left; row++)
                if (row * WARP + lane_index() < left) {
                    const uint32_t last = static_cast<uint32_t>(ends[row] - slice.first) - 1;
                    const elem total = last < SLICE_ITEMS ? slice.items[last] : before_slice;
                    job_.out[base + row * WARP + lane_index()] =
                        ends[row] == starts[row] ? of_nothing() : total;
                }
        }
    }

    const SegmentsJob &job_;
    WalkSpace &space_;
    stretch part_; // `from.segment` moves on as segments are passed
    uint64_t next_end_, fetched_;
};

} // namespace
