// gpu/shared with the widening, the scan and the verdict fused into one trip over the lengths, by
// looking back as in gpu/scan/look-back.cu. The expansion is still that of gpu/shared, split by
// position: fused too, it would give a huge run to a single block.
//
// Work O(n log block), depth O(tiles) at worst. The expansion is now most of the time.
#include "gpu/passes/mailbox.cuh"
#include "gpu/rle-decode/shared.cuh"
#include "gpu/rle-decode/verdict.cuh"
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

__global__ __launch_bounds__(1024) void find_ends(rungs_rle_decode_args args, uint64_t *ends,
                                                  int size, Post *posts, unsigned *tickets) {
    __shared__ unsigned tile;
    __shared__ uint64_t before_tile;
    // Tiles go out in the order that blocks start, so any tile waited for is already running.
    if (threadIdx.x == 0)
        tile = atomicAdd(tickets, 1);
    __syncthreads();
    const uint64_t first = (uint64_t{tile} * warp_count() + warp_index()) * size;
    uint32_t *slice = shared_memory<uint32_t>() + warp_index() * size;
    park(slice, size, args.lengths, first, args.runs, 0u);

    uint64_t total = 0; // the lengths may add up to more than 32 bits can hold
    for (int i = lane_index(); i < size; i += WARP)
        total += slice[i];
    total = warp_reduce<Sum<uint64_t>>(total);
    const Scanned<uint64_t> in_tile = scan_across_warps<Sum<uint64_t>>(total);
    if (warp_index() == 0) {
        const uint64_t before = look_back(posts, tile, in_tile.total);
        if (lane_index() == 0)
            before_tile = before;
    }
    __syncthreads();

    uint64_t before = before_tile + in_tile.before;
    for (int row = 0; row < size && first + row < args.runs; row += WARP) {
        const int i = row + lane_index();
        const uint64_t end = before + warp_inclusive_scan<Sum<uint64_t>>(uint64_t{slice[i]});
        if (first + i < args.runs)
            ends[first + i] = end;
        before = from_lane(end, WARP - 1);
    }
    if (tile == gridDim.x - 1 && threadIdx.x == 0)
        DecodeVerdict{args.capacity, args.length, args.status}.give(before_tile + in_tile.total);
}

size_t scratch_bytes(const rungs_call *call) {
    const uint64_t runs = call->rle_decode.runs;
    return Scratch::bytes_for<uint64_t>(runs) +
           Scratch::bytes_for<Post>(Tiles<uint32_t>(call, runs).shape.blocks + 1);
}

rungs_status run(const rungs_call *call) {
    const rungs_rle_decode_args &args = call->rle_decode;
    const Tiles<uint32_t> tiles(call, args.runs);
    Scratch scratch(call->scratch);
    uint64_t *ends = scratch.take<uint64_t>(args.runs);
    Post *posts = scratch.take<Post>(tiles.shape.blocks + 1); // and the tickets
    cudaMemsetAsync(posts, 0, (tiles.shape.blocks + size_t{1}) * sizeof(Post), call->stream);
    if (cudaError_t error = launch(find_ends, tiles.shape, args, ends, tiles.slice_size, posts,
                                   reinterpret_cast<unsigned *>(posts + tiles.shape.blocks)))
        return status_of(error);
    return expand_in_tiles(call, ends);
}

const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "gpu/look-back",
    .idea = "One look-back pass finds every run's end; tiles of the output are then expanded.",
    .work = "O(n log block)",
    .depth = "O(tiles) at worst",
    .knobs = TILE_KNOBS,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
