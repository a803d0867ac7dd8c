// Flag, scan and scatter fused into one trip through memory. The flags are a warp's vote and the
// ranks a count of its bits, so neither reaches memory. A block packs its tile in shared memory,
// and looks back for the number kept before it, as in gpu/scan/look-back.cu.
//
// Work O(n), depth O(tiles) at worst. While a block looks back, it has no loads in flight.
#include "core/element.h"
#include "gpu/passes/mailbox.cuh"
#include "gpu/scan/parking.cuh"

namespace {

// A tile posts its own total, and later its prefix, which also covers every tile before it. A
// mailbox keeps tag and value in the same word, so it needs no fence, and has its own cache line.
enum : uint32_t { TOTAL = 1, PREFIX = 2 };
using Post = Mailbox<uint64_t, 128>;

// One warp watches 32 earlier tiles at a time, back to the nearest prefix.
__device__ uint64_t look_back(Post *posts, int64_t tile, uint64_t total) {
    if (lane_index() == 0 && tile > 0)
        posts[tile].post(TOTAL, total);
    uint64_t before = 0;
    unsigned prefixes = 0; // a bit for each lane that sees one
    for (int64_t end = tile; end > 0 && !prefixes; end -= WARP) {
        const int64_t watched = end - WARP + lane_index();
        Letter<uint64_t> letter = {};
        while (watched >= 0 && letter.tag() == NO_MAIL)
            letter = posts[watched].peek();
        prefixes = __ballot_sync(ALL_LANES, letter.tag() == PREFIX);
        const bool counts = watched >= 0 && prefixes >> lane_index() <= 1; // no later lane has one
        const uint64_t window = warp_reduce<Sum<uint64_t>>(counts ? letter.value() : 0);
        before += window;
    }
    if (lane_index() == 0)
        posts[tile].post(PREFIX, before + total);
    return before;
}

__global__ __launch_bounds__(1024) void compact_tiles(const elem *in, elem *out, uint64_t n,
                                                      uint64_t *kept, int size, Post *posts,
                                                      unsigned *tickets) {
    constexpr int ITEMS = Vector<elem>::SIZE; // for each lane in each row
    __shared__ unsigned tile;
    __shared__ uint64_t before_tile;
    // Tiles go out in the order that blocks start, so any tile waited for is already running.
    if (threadIdx.x == 0)
        tile = atomicAdd(tickets, 1);
    __syncthreads();
    const uint64_t first = (uint64_t{tile} * warp_count() + warp_index()) * size;
    elem *slice = shared_memory<elem>() + warp_index() * size;
    park(slice, size, in, first, n, elem{0});

    // Each warp packs its slice in place. A row is read whole before any of it is overwritten.
    int packed = 0;
    for (int row = 0; row < size; row += WARP * ITEMS) {
        elem own[ITEMS];
        for (int k = 0; k < ITEMS; k++)
            own[k] = slice[row + k * WARP + lane_index()];
        __syncwarp();
#pragma unroll
        for (elem value : own) {
            const unsigned keepers = __ballot_sync(ALL_LANES, value != 0);
            if (value != 0)
                slice[packed + __popc(keepers & lanes_below())] = value;
            packed += __popc(keepers);
        }
    }

    const Scanned<uint64_t> in_tile =
        scan_across_warps<Sum<uint64_t>>(static_cast<uint64_t>(packed));
    if (warp_index() == 0) {
        const uint64_t before = look_back(posts, tile, in_tile.total);
        if (lane_index() == 0)
            before_tile = before;
    }
    __syncthreads();

    // The first few lanes sit out the first step, so that the warp's stores are aligned.
    elem *to = out + before_tile + in_tile.before;
    const int early = reinterpret_cast<uintptr_t>(to) / sizeof(elem) % WARP;
#pragma unroll 4
    for (int i = lane_index() - early; i < packed; i += WARP)
        if (i >= 0)
            to[i] = slice[i];
    if (tile == gridDim.x - 1 && threadIdx.x == 0)
        *kept = before_tile + in_tile.total;
}

size_t scratch_bytes(const rungs_call *call) {
    return Scratch::bytes_for<Post>(Tiles<elem>(call, call->compact.n).shape.blocks + 1);
}

rungs_status run(const rungs_call *call) {
    const rungs_compact_args &args = call->compact;
    const Tiles<elem> tiles(call, args.n);
    Post *posts = Scratch(call->scratch).take<Post>(tiles.shape.blocks + 1); // and the tickets
    cudaMemsetAsync(posts, 0, (tiles.shape.blocks + size_t{1}) * sizeof(Post), call->stream);
    return status_of(launch(compact_tiles, tiles.shape, static_cast<const elem *>(args.in),
                            static_cast<elem *>(args.out), args.n, args.kept, tiles.slice_size,
                            posts, reinterpret_cast<unsigned *>(posts + tiles.shape.blocks)));
}

const rungs_rung rung = {
    .problem = "compact",
    .name = "gpu/look-back",
    .variant = RUNGS_VARIANT,
    .idea = "One pass: warps vote and pack in shared memory, and look back for where to write.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .knobs = TILE_KNOBS,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
