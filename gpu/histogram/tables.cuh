// How blocks keep counters in shared memory, for the tuned histogram and reduce-by-tag.
//
// A small table is kept in up to 32 interleaved copies, and lane i uses copy i: it then touches
// only bank i, so no skew in the data can cause a conflict. A large table is cut into parts; the
// blocks of a team take a part each and read the same input, which all but the first find in the L2
// cache.
#pragma once

#include <cmath>

#include "gpu/device/meeting.cuh"
#include "gpu/device/warp.cuh"
#include "gpu/histogram/limits.cuh"

// What a job asks of its tables.
struct TableNeeds {
    uint32_t keys;
    uint32_t words;      // of counters, for each key
    uint32_t edge_bytes; // for each key, after the counters
    uint64_t items;      // samples or pairs
    uint32_t item_bytes;
    uint32_t warp_items; // that a warp takes in one round
    uint32_t results;
    bool keys_are_bins;  // so that each part has a stretch of the result to itself
    uint32_t layers = 1; // tables that are counted from the same input, each by its own blocks
};

// Padding keeps keys that are a power of two apart out of each other's banks.
__host__ __device__ inline uint32_t row_of(uint32_t key) {
    return key + (key >> 5) + (key >> 10);
}

struct Tables {
    static constexpr int THREADS = 1024;
    static constexpr uint32_t LEAST_PART_KEYS = 256;

    uint32_t keys, words, edge_bytes, layers;
    uint32_t least_parts, part_keys, parts, copies, teams;
    uint32_t readers; // the warps of a block that count; a short input is spread over more blocks
    bool must_meet;   // whether one block adds to results that another clears

    explicit Tables(const TableNeeds &needs)
        : keys(needs.keys), words(needs.words), edge_bytes(needs.edge_bytes), layers(needs.layers),
          copies(WARP) {
        const DeviceLimits limits = device_limits();
        choose_teams(needs, limits);
        part_keys = ceil_div(keys, parts);
        parts = ceil_div(keys, part_keys);
        must_meet = teams > 1 || layers > 1 || (parts > 1 && !needs.keys_are_bins);
        readers = std::min(blocks_for(needs.items, teams * needs.warp_items), unsigned{MAX_WARPS});
        // Copies must repay their clearing, and leave the L1 cache room for the loads in flight.
        const size_t room = std::min(limits.shared_bytes, ROOM_FOR_COPIES);
        while (copies > 1 && (bytes() > room || 4 * counters() > needs.items / teams))
            copies /= 2;
    }

    // A spare key after a part's own can take what is not to be counted, which saves a branch.
    __host__ __device__ uint32_t rows() const { return row_of(part_keys) + 1; }
    // In whole vectors.
    __host__ __device__ uint32_t counters() const { return (rows() * words * copies + 3) & ~3u; }
    size_t bytes() const { return sizeof(uint32_t) * counters() + rows() * edge_bytes; }
    __host__ __device__ uint32_t shares() const { return teams * parts * layers; }

    template <class Job>
    rungs_status run(void (*kernel)(Job), const Job &job, cudaStream_t stream) const {
        const Launch shape = {std::min<unsigned>(shares(), device_limits().sms), THREADS, bytes(),
                              stream};
        return status_of(must_meet ? launch_together(kernel, shape, job)
                                   : launch(kernel, shape, job));
    }

  private:
    static constexpr int ROOM_FOR_COPIES = 160 << 10;

    // More teams read the input sooner, and more parts are sooner set up and merged. The costs are
    // an H100's, in clocks; they matter only where the input is not much larger than the tables.
    void choose_teams(const TableNeeds &needs, const DeviceLimits &limits) {
        constexpr double BYTES_READ = 24, RESULTS_CLEARED = 4, GLOBAL_ADDITIONS = 160; // in a clock
        constexpr double A_COUNTER = 0.2, AN_EDGE = 0.4, A_TEAM = 12, MEETING = 1500;
        const uint32_t sms = std::max(1u, limits.sms / layers),
                       key_bytes = sizeof(uint32_t) * words + edge_bytes;
        least_parts = ceil_div(keys, limits.shared_bytes / key_bytes * 29 / 30);
        const double items = needs.items, key_cost = A_COUNTER * words + AN_EDGE * (edge_bytes > 0);
        const uint32_t most_parts = std::max(least_parts, std::min(sms, keys / LEAST_PART_KEYS));
        double least_cost = INFINITY;
        for (uint32_t p = least_parts; p <= most_parts; p *= 2) {
            for (uint32_t t = std::max(1u, sms / p); t > 0; t /= 2) {
                const double each_block = items * needs.item_bytes / t / BYTES_READ +
                                          key_cost * keys / p +
                                          needs.results / RESULTS_CLEARED / (t * p * layers);
                const double merging =
                    std::max(A_TEAM * t,
                             std::min(items, 1.0 * t * keys * words) * layers / GLOBAL_ADDITIONS);
                const double cost =
                    each_block + merging + (t > 1 || (p > 1 && !needs.keys_are_bins)) * MEETING;
                if (cost < least_cost)
                    least_cost = cost, parts = p, teams = t;
            }
        }
        teams = std::max(teams, blocks_for(needs.items, MOST_SAMPLES_PER_TABLE));
    }
};

// A lane's copy of one word of every key. Written in C++, each addition would work out its address
// afresh, and a conditional one would be a branch.
struct LaneTable {
    uint32_t start, row_bytes;

    __device__ void increment(uint32_t row) const {
        asm volatile("red.shared.add.u32 [%0], 1;" ::"r"(start + row * row_bytes));
    }

    // Returns the word as it was, or 0 if nothing was added.
    __device__ uint32_t add_if(bool wanted, uint32_t row, uint32_t amount) const {
        uint32_t before = 0;
        asm volatile("{.reg .pred p; setp.ne.u32 p, %3, 0; @p atom.shared.add.u32 %0, [%1], %2;}"
                     : "+r"(before)
                     : "r"(start + row * row_bytes), "r"(amount), "r"(uint32_t{wanted}));
        return before;
    }
};

// One team's input, counted into one part of the table. A block takes one share, or several in turn
// if they cannot all be resident.
class Share {
  public:
    __device__ Share(const Tables &tables, uint32_t index)
        : team(index / tables.parts / tables.layers), layer(index / tables.parts % tables.layers),
          first_key(index % tables.parts * tables.part_keys),
          own_keys(min(tables.part_keys, tables.keys - first_key)), tables_(tables),
          is_first_(index == blockIdx.x) {}

    const uint32_t team, layer, first_key, own_keys;

    // The input is cut into pieces, one for a warp in a round.
    __device__ uint64_t first_piece() const {
        return warp_index() < tables_.readers ? team * tables_.readers + warp_index() : NO_PIECE;
    }
    __device__ uint32_t piece_stride() const { return tables_.teams * tables_.readers; }

    __device__ LaneTable lane_table(uint32_t word) const {
        const uint32_t copies = tables_.copies;
        const uint32_t *first = shared_memory<uint32_t>() + word * tables_.rows() * copies +
                                (threadIdx.x & (copies - 1));
        return {static_cast<uint32_t>(__cvta_generic_to_shared(first)), copies * 4};
    }

    __device__ void *edges() const { return shared_memory<uint32_t>() + tables_.counters(); }

    // The tables can then be used, and the result once the meeting is finished.
    __device__ Meeting clear(uint64_t *result, uint32_t channels, uint32_t bins) const {
        if (tables_.must_meet || tables_.parts == 1) {
            for (uint32_t i = thread_index(); is_first_ && i < channels * bins; i += thread_count())
                result[i] = 0;
        } else {
            for (uint32_t channel = 0; channel < channels; channel++)
                for (uint32_t key = threadIdx.x; key < own_keys; key += Tables::THREADS)
                    result[channel * bins + first_key + key] = 0;
        }
        for (uint32_t i = threadIdx.x; i < tables_.counters() / 4; i += Tables::THREADS)
            shared_memory<uint4>()[i] = {};
        return Meeting(is_first_ && tables_.must_meet);
    }

    // Each thread starts at a different copy, and so in a different bank.
    __device__ uint64_t sum_of_copies(uint32_t word, uint32_t row) const {
        const uint32_t copies = tables_.copies;
        const uint32_t *all = shared_memory<uint32_t>() + (word * tables_.rows() + row) * copies;
        uint64_t sum = 0;
        for (uint32_t copy = 0; copy < copies; copy++)
            sum += all[(copy + threadIdx.x * copies / WARP) & (copies - 1)];
        return sum;
    }

  private:
    static constexpr uint64_t NO_PIECE = uint64_t{1} << 52;
    const Tables &tables_;
    const bool is_first_;
};
