// The library's radix sort, in one launch of resident blocks. They count all the digits, and then
// make one trip through memory for each digit that varies.
#pragma once

#include "gpu/sort/census.cuh"
#include "gpu/sort/digit_mail.cuh"
#include "gpu/sort/pieces.cuh"

namespace sorting {

template <class Key>
struct Plan {
    Arrays<Key> spare;
    uint32_t *ring;
    bool *failed; // for each trip, whether a tile was out of order
    int tiles, rows, census_copies;
};

template <class Key>
struct Trip {
    Arrays<const Key> from;
    Arrays<Key> to;
    int place;
    unsigned number; // from 1
    bool by_votes;
};

// Moves every key to its place by one digit, and says whether this thread saw its keys in order.
// Thread d is given the count of digit d.
template <class S, class Key = typename S::Key>
__device__ bool make_trip(const Job<Key> &job, const Plan<Key> &plan, const Trip<Key> &trip,
                          uint64_t digit_count) {
    __shared__ Pieces<S> pieces;
    Tile<S> tile(job.order, plan.rows);
    DigitMail mail(plan.ring, plan.tiles, trip.number, sum_before(digit_count));
    auto start_of = [&](unsigned index) { return uint64_t{index} * tile.size(); };
    // From a vote, so that the compiler knows that a warp's lanes agree.
    const bool has_digit = __any_sync(ALL_LANES, threadIdx.x < DIGITS);

    bool in_order = true, is_loaded = false;
    for (int index = blockIdx.x; index < plan.tiles; index += gridDim.x) {
        const unsigned length = index < plan.tiles - 1 ? tile.size() : job.n - start_of(index);
        if (!is_loaded)
            tile.load(trip.from + start_of(index), length);
        const unsigned count = tile.count(trip.place);
        if (has_digit)
            mail.post_total(index, count);
        const Run run = Pieces<S>::lay_out(tile.without_filling(count, length), count);
        tile.start_at(run.slot);

        // Half of the warps rank while the others look back.
        if (has_digit)
            pieces.cut(run, trip.to, mail.look_back(index, count));
        __syncwarp();
        const unsigned next = index + gridDim.x;
        is_loaded = start_of(next + 1) <= job.n;
        tile.rank(trip.place, length, trip.by_votes,
                  is_loaded ? trip.from + start_of(next) : Arrays<const Key>{});
        __syncthreads();

        // An integer's lower digits need no mapping, and a constant order costs nothing.
        if (S::PAIRS || !job.order.has_two_zeros())
            in_order &= pieces.write(tile, trip.place, Order<Key>::template of<Key>(), trip.to);
        else
            in_order &= pieces.write(tile, trip.place, job.order, trip.to);
    }
    return in_order;
}

template <class S, class Key = typename S::Key>
__global__ __launch_bounds__(S::THREADS,
                             1) void sort_by_trips(const __grid_constant__ Job<Key> job,
                                                   const __grid_constant__ Plan<Key> plan) {
    if (thread_index() < DigitMail::TRIPS)
        plan.failed[threadIdx.x] = false;
    for (uint64_t i = thread_index(); i < DigitMail::words_for(plan.tiles); i += thread_count())
        plan.ring[i] = 0;
    // The blocks add up their counts in the spare copy, which is idle until the first trip.
    const DigitCounts<Key> digits =
        Census<Key>(plan.census_copies).take(job, reinterpret_cast<uint64_t *>(plan.spare.keys));

    // If all the keys are equal, one trip still has to copy them.
    const unsigned all_places = max(1u, digits.varied_places);
    bool by_votes = false;
    for (unsigned places = all_places, number = 1; places; number++) {
        const bool to_output = __popc(places) % 2;
        const Arrays<Key> to = to_output ? job.out : plan.spare,
                          other = to_output ? plan.spare : job.out;
        __shared__ Trip<Key> trip; // which leaves the registers to the keys
        if (threadIdx.x == 0)
            trip = {places == all_places ? job.in : Arrays<const Key>{other.keys, other.values}, to,
                    __ffs(places) - 1, number, by_votes};
        __syncthreads();
        if (!make_trip<S>(job, plan, trip, digits.counts[trip.place]))
            plan.failed[number] = true;
        cooperative_groups::this_grid().sync();

        // A trip leaves its source as it was, and so can be made again.
        if (!by_votes && plan.failed[number])
            by_votes = true;
        else
            places &= places - 1;
    }
}

} // namespace sorting
