// One warp's walk along a stretch of the path (suites/segments/path.h), a slice of elements at a
// time. While the next slice loads, the warp marks the heads that the offsets put in this one, and
// scans it in shared memory. A scan then stores the slice. A reduction goes through the same
// offsets again, and picks the value before each end. It never waits for another warp.
#pragma once

#include "gpu/passes/packing.cuh"
#include "gpu/segments/job.cuh"
#include "gpu/segments/lanes.cuh"

namespace {

// An odd number, so that lanes read their own items from different banks, wherever a slice starts.
constexpr int LANE_ITEMS = sizeof(elem) < 4 ? 15 : (128 / sizeof(elem) - 1) | 1;
constexpr int SLICE_ITEMS = WARP * LANE_ITEMS, SLICE_BYTES = SLICE_ITEMS * sizeof(elem);
// More would leave too little of the L1 cache for the offsets, which a reduction reads twice.
constexpr int WALKING_WARPS = 20;

// A walk counts in 32 bits.
constexpr uint64_t LONGEST_STRETCH = UINT32_MAX - 4 * SLICE_ITEMS;

struct alignas(SECTOR_BYTES) WalkSpace {
    static constexpr int MARK_VECTORS = LANE_ITEMS / 16 + 1;

    // Items lie within a sector as they do in global memory.
    char slices[2][SLICE_BYTES + SECTOR_BYTES];
    // A byte for each item, so that marking needs no atomics.
    uint4 is_head[WARP][MARK_VECTORS];
    Working before_lane[WARP];
};

class Walk {
  public:
    __device__ Walk(const SegmentsJob &job, stretch part, WalkSpace &space)
        : job_(job), space_(space), first_segment_(part.from.segment),
          offsets_(static_cast<const char *>(job.segments.offsets) +
                   first_segment_ * job.segments.size),
          segments_(part.to.segment - part.from.segment) {
        for (uint4 &marks : space_.is_head[lane_index()])
            marks = {};
        __syncwarp();
    }

    // Returns the total of the segment that is open at the end. The first result lacks whatever
    // came before the stretch.
    __device__ carry reduce(uint64_t begin, uint64_t end) {
        carry open = CarryOp::identity();
        find_next_end();
        for_each_slice(begin, end, [&](const Slice<elem> &slice) {
            const unsigned passed_before = passed_;
            const bool has_ends = mark_heads(slice.first);
            await(slice);
            if (!has_ends) {
                open = combine_carries(open, total_of(slice));
                return;
            }
            open = scan_within_lanes(slice, open);
            with_offsets([&](const auto *offsets) { pick_results(offsets, passed_before, slice); });
        });
        return open;
    }

    __device__ void scan(uint64_t begin, uint64_t end, carry open) {
        find_next_end();
        if (HAS_TWO_ZEROS && lane_index() == 0 &&
            segment_start(job_.segments, first_segment_) == begin)
            mark(0);
        for_each_slice(begin, end, [&](Slice<elem> slice) {
            mark_heads(slice.first);
            await(slice);
            elem items[LANE_ITEMS];
#pragma unroll
            for (int k = 0; k < LANE_ITEMS; k++)
                items[k] = own_items(slice)[k];
            const uint32_t heads = take_heads();
            const MetLanes met =
                meet_lanes(fold_within_segments(WorkingOp::identity(), items, heads), heads, open);
            scan_within_segments(met.before_lane, items, heads, job_.kind);
            open = Open::combine({open}, met.of_warp).open;

            __syncwarp();
            slice.items = static_cast<elem *>(slice.workspace);
#pragma unroll
            for (int k = 0; k < LANE_ITEMS; k++)
                own_items(slice)[k] = items[k];
            store_items(job_.out + slice.first, slice.items, slice.count);
        });
    }

    __device__ carry total(uint64_t begin, uint64_t end) {
        carry total = CarryOp::identity();
        for_each_slice(begin, end, [&](const Slice<elem> &slice) {
            await(slice);
            total = combine_carries(total, total_of(slice));
        });
        return total;
    }

    // Once the walk is over. The lanes may differ.
    __device__ bool saw_damage() const {
        return saw_a_fall_ || passed_ != segments_;
    }

  private:
    // Offsets are read so many at a time, and fetched into the L2 cache so far ahead.
    static constexpr int OFFSET_ROWS = 8, ROUND = OFFSET_ROWS * WARP, FETCH_AHEAD = 3 * ROUND;

    // The last slice is never full, so that an end after the last element falls within it. A
    // slice's workspace is the start of its first sector.
    template <class Step>
    __device__ void for_each_slice(uint64_t begin, uint64_t end, Step step) {
        const int skew = reinterpret_cast<uintptr_t>(job_.in + begin) % SECTOR_BYTES;
        const char *from = reinterpret_cast<const char *>(job_.in + begin) - skew;
        unsigned left = end - begin;
        load_any(space_.slices[0], from, skew, left);
        end_batch_of_copies();
#pragma unroll 1
        for (int stage = 0;; stage ^= 1, begin += SLICE_ITEMS) {
            const unsigned count = min(left, SLICE_ITEMS);
            left -= count;
            load_later(space_.slices[stage ^ 1], from += SLICE_BYTES, skew, left);
            char *const room = space_.slices[stage];
            step(Slice<elem>{reinterpret_cast<elem *>(room + skew), begin, static_cast<int>(count),
                             nullptr, room});
            __syncwarp();
            if (count < SLICE_ITEMS)
                return;
        }
    }

    // Both load the slice that has so many of the stretch's elements left from its start. Only at
    // the ends of the input do they stop short of a whole piece, which makes a lane wait.
    __device__ void load_any(char *to, const char *from, int skew, unsigned left) const {
        const char *const input = reinterpret_cast<const char *>(job_.in);
        const int end = skew + min(left, SLICE_ITEMS) * sizeof(elem);
        start_copying_part(to, from, from < input ? input - from : 0,
                           min_u64((end + 15) & -16, input + job_.n * sizeof(elem) - from));
    }

    __device__ void load_later(char *to, const char *from, int skew, unsigned left) const {
        if (left >= SLICE_ITEMS + SECTOR_BYTES) {
            const int own = 16 * lane_index();
#pragma unroll
            for (int row = 0; row < SLICE_BYTES + SECTOR_BYTES; row += ROW_BYTES)
                if (row + ROW_BYTES <= SLICE_BYTES || row + own < SLICE_BYTES + skew)
                    start_copy(to + own + row, from + own + row);
        } else if (left) {
            load_any(to, from, skew, left);
        }
        end_batch_of_copies();
    }

    __device__ static void await(const Slice<elem> &slice) {
        await_copies<1>();
        if (slice.count == SLICE_ITEMS)
            return;
#pragma unroll 4
        for (int i = slice.count + lane_index(); i < SLICE_ITEMS; i += WARP)
            slice.items[i] = identity();
        __syncwarp();
    }

    __device__ static elem *own_items(const Slice<elem> &slice) {
        return slice.items + lane_index() * LANE_ITEMS;
    }

    __device__ static carry total_of(const Slice<elem> &slice) {
        Working total = to_working(own_items(slice)[0]);
#pragma unroll
        for (int k = 1; k < LANE_ITEMS; k++)
            total = WorkingOp::combine(total, to_working(own_items(slice)[k]));
        return widen(from_working(warp_reduce<WorkingOp>(total)));
    }

    // Each item becomes the total, within its lane, of the segment that is open just before it.
    __device__ carry scan_within_lanes(const Slice<elem> &slice, carry before) const {
        const uint32_t heads = take_heads();
        Working open = WorkingOp::identity();
#pragma unroll
        for (int k = 0; k < LANE_ITEMS; k++) {
            Working item = to_working(own_items(slice)[k]);
            own_items(slice)[k] = from_working(open);
            if (!(heads >> k & 1))
                item = WorkingOp::combine(open, item);
            open = item;
        }
        const MetLanes met = meet_lanes(open, heads, before);
        space_.before_lane[lane_index()] = met.before_lane;
        __syncwarp();
        return Open::combine({before}, met.of_warp).open;
    }

    // The compiler's own division takes several instructions more.
    __device__ static unsigned lane_of(unsigned item) {
        return item * (0x10000 / LANE_ITEMS + 1) >> 16;
    }

    __device__ void mark(unsigned item) const {
        constexpr int SPARE = sizeof space_.is_head[0] - LANE_ITEMS;
        reinterpret_cast<uint8_t *>(space_.is_head)[item + lane_of(item) * SPARE] = 1;
    }

    // Clears the lane's marks. A multiplication gathers eight of them into a byte.
    __device__ uint32_t take_heads() const {
        auto gather = [](uint32_t low, uint32_t high) {
            return (low + 16 * high) * 0x01020408 >> 24;
        };
        uint32_t heads = 0;
#pragma unroll
        for (int v = 0; v < WalkSpace::MARK_VECTORS; v++) {
            const uint4 marks = space_.is_head[lane_index()][v];
            space_.is_head[lane_index()][v] = {};
            heads |= (gather(marks.x, marks.y) | gather(marks.z, marks.w) << 8) << 16 * v;
        }
        return heads;
    }

    // Only the loops over offsets are compiled for both widths.
    template <class Loop>
    __device__ void with_offsets(Loop loop) const {
        if (job_.segments.size == sizeof(uint64_t))
            loop(static_cast<const uint64_t *>(offsets_));
        else
            loop(static_cast<const uint32_t *>(offsets_));
    }

    __device__ void find_next_end() {
        next_end_ = passed_ < segments_
                        ? segment_start({offsets_, segments_, job_.segments.size}, passed_ + 1)
                        : UINT64_MAX;
    }

    // Passes every segment that ends in the slice, and returns whether there was one.
    __device__ bool mark_heads(uint64_t first) {
        if (next_end_ - first >= SLICE_ITEMS)
            return false;
        with_offsets([&](const auto *offsets) {
            while (mark_a_round(offsets, first) == ROUND && passed_ < segments_) {
            }
        });
        find_next_end();
        return true;
    }

    // A segment for each lane of each row. Those past the stretch's last are empty.
    template <class Offset>
    struct Round {
        Offset first_start, ends[OFFSET_ROWS];

        __device__ Offset start(int row) const {
            const Offset above = row ? ends[row - 1] : first_start;
            return from_lane(lane_index() == WARP - 1 ? above : ends[row], lane_index() - 1);
        }
    };

    template <class Offset>
    __device__ Round<Offset> round_from(const Offset *offsets, unsigned segment) {
        Round<Offset> round = {__ldg(offsets + segment)};
#pragma unroll
        for (int row = 0; row < OFFSET_ROWS; row++)
            round.ends[row] =
                __ldg(offsets + min(segment + 1 + row * WARP + lane_index(), segments_));
        constexpr int IN_SECTOR = SECTOR_BYTES / sizeof(Offset);
#pragma unroll 1
        for (; fetched_ < segment + FETCH_AHEAD; fetched_ += WARP * IN_SECTOR)
            prefetch(offsets + min(fetched_ + lane_index() * IN_SECTOR, segments_));
        return round;
    }

    template <class Offset>
    __device__ unsigned mark_a_round(const Offset *offsets, uint64_t first) {
        const Round<Offset> round = round_from(offsets, passed_);
        unsigned within = 0;
#pragma unroll
        for (int row = 0; row < OFFSET_ROWS && within == row * WARP; row++) {
            const Offset item = round.ends[row] - static_cast<Offset>(first);
            saw_a_fall_ |= round.ends[row] < round.start(row);
            if (item < SLICE_ITEMS)
                mark(item);
            within += __popc(__ballot_sync(ALL_LANES, item < SLICE_ITEMS));
        }
        passed_ = min(passed_ + within, segments_);
        return within;
    }

    template <class Offset>
    __device__ void pick_results(const Offset *offsets, unsigned from, const Slice<elem> &slice) {
        // So many that some are empty. The first may have left the cache by now.
        if (passed_ - from > 2 * SLICE_ITEMS)
            fetched_ = from;
        elem *const out = job_.out + first_segment_;
#pragma unroll 1
        for (; from < passed_; from += ROUND) {
            const Round<Offset> round = round_from(offsets, from);
#pragma unroll
            for (int row = 0; row < OFFSET_ROWS && from + row * WARP < passed_; row++) {
                const Offset length = round.ends[row] - round.start(row);
                const unsigned item =
                    min(static_cast<unsigned>(round.ends[row] - slice.first), SLICE_ITEMS - 1);
                Working total = to_working(slice.items[item]);
                if (length > item - lane_of(item) * LANE_ITEMS)
                    total = WorkingOp::combine(space_.before_lane[lane_of(item)], total);
                if (const unsigned s = from + row * WARP + lane_index(); s < passed_)
                    out[s] = length ? from_working(total) : of_nothing();
            }
        }
    }

    const SegmentsJob &job_;
    WalkSpace &space_;
    const uint64_t first_segment_;
    const void *const offsets_; // from that segment on
    const unsigned segments_;
    unsigned passed_ = 0, fetched_ = 0;
    uint64_t next_end_;
    bool saw_a_fall_ = false;
};

} // namespace
