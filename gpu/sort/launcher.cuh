// Fits the library's radix sort to the card and to the length of its input.
#pragma once

#include "gpu/sort/trips.cuh"

namespace sorting {

// A tile's row of posts is a sixteenth of this, which keeps the scratch within its bound.
constexpr size_t LEAST_TILE_BYTES = 16 << 10;

template <class Key>
struct Layout {
    Arrays<Key> spare;
    uint32_t *ring;
    bool *failed;

    Layout(Scratch &scratch, uint64_t n, size_t value_bytes)
        : spare{scratch.take<Key>(n), scratch.take<uint32_t>(value_bytes ? n : 0)},
          ring(scratch.take<uint32_t>(
              DigitMail::words_for(ceil_div(n * (sizeof(Key) + value_bytes), LEAST_TILE_BYTES)))),
          failed(scratch.take<bool>(DigitMail::TRIPS)) {}
};

// The keys in the largest tile that fits the card's shared memory.
template <class S>
uint64_t largest_tile(const DeviceLimits &limits) {
    constexpr size_t beside_tile = sizeof(Pieces<S>) + (1 << 10);
    int rows = S::MOST_ROWS;
    while (Tile<S>::shared_bytes(rows) + beside_tile > static_cast<size_t>(limits.shared_bytes))
        rows -= S::GROUP;
    return S::THREADS * rows;
}

// The keys have at least as many bytes as the census's 64-bit sums, which borrow their spare copy.
template <class S, class Key = typename S::Key>
cudaError_t launch_trips(const Job<Key> &job, void *scratch, cudaStream_t stream) {
    constexpr size_t value_bytes = S::PAIRS ? sizeof(uint32_t) : 0;
    const DeviceLimits limits = device_limits();

    // The fewest turns, with tiles no larger than those need.
    const unsigned blocks = std::min(limits.sms, DigitMail::MOST_BLOCKS);
    const uint64_t turns = ceil_div(job.n, blocks * largest_tile<S>(limits));
    const uint64_t least_keys = max_u64(ceil_div(job.n, turns * blocks),
                                        ceil_div(LEAST_TILE_BYTES, sizeof(Key) + value_bytes));
    const int rows = round_up(ceil_div(least_keys, S::THREADS), S::GROUP);
    const unsigned tiles = blocks_for(job.n, S::THREADS * rows);
    const size_t shared_bytes = Tile<S>::shared_bytes(rows);
    int copies = WARP;
    while (Census<Key>::shared_bytes(copies) > shared_bytes)
        copies /= 2;

    Scratch room(scratch);
    const Layout<Key> layout(room, job.n, value_bytes);
    return launch_together(
        sort_by_trips<S>, {std::min(tiles, blocks), S::THREADS, shared_bytes, stream}, job,
        Plan<Key>{layout.spare, layout.ring, layout.failed, static_cast<int>(tiles), rows, copies});
}

} // namespace sorting
