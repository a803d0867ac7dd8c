// All four steps fused into one trip through memory. A block notes where its tile's runs end, in
// one bit a byte, and looks back as in gpu/scan/look-back.cu, but for two things at once: how many
// runs ended before the tile, and where the last of them did.
//
// Work O(n), depth O(tiles) at worst. A warp takes a step for every 32 bytes, however few runs end.
#include "gpu/passes/mailbox.cuh"
#include "gpu/rle-encode/long_runs.cuh"
#include "gpu/scan/parking.cuh"

namespace {

struct Runs {
    using type = Runs;
    uint64_t count, next_start; // the runs that have ended, and the byte after them (0 if none)
    __device__ static Runs identity() { return {0, 0}; }
    __device__ static Runs combine(Runs a, Runs b) {
        return {a.count + b.count, max_u64(a.next_start, b.next_start)};
    }
};

enum : uint32_t { TOTAL = 1, PREFIX = 2 };
using Post = Mailbox<Runs, 128>;

// One warp watches 32 earlier tiles at a time, back to the nearest prefix.
__device__ Runs look_back(Post *posts, int64_t tile, Runs total) {
    if (lane_index() == 0 && tile > 0)
        posts[tile].post(TOTAL, total);
    Runs before = Runs::identity();
    unsigned prefixes = 0; // a bit for each lane that sees one
    for (int64_t end = tile; end > 0 && !prefixes; end -= WARP) {
        const int64_t watched = end - WARP + lane_index();
        Letter<Runs> letter = {};
        while (watched >= 0 && letter.tag() == NO_MAIL)
            letter = posts[watched].peek();
        prefixes = __ballot_sync(ALL_LANES, letter.tag() == PREFIX);
        const bool counts = watched >= 0 && prefixes >> lane_index() <= 1; // no later lane has one
        const Runs window = warp_reduce<Runs>(counts ? letter.value() : Runs::identity());
        before = Runs::combine(window, before);
    }
    if (lane_index() == 0)
        posts[tile].post(PREFIX, Runs::combine(before, total));
    return before;
}

__global__ __launch_bounds__(1024, 1) void encode_tiles(rungs_rle_encode_args args,
                                                        const Cuts *cuts, int size, Post *posts,
                                                        unsigned *tickets) {
    __shared__ unsigned tile;
    __shared__ Runs before_tile;
    // Tiles go out in the order that blocks start, so any tile waited for is already running.
    if (threadIdx.x == 0)
        tile = atomicAdd(tickets, 1);
    __syncthreads();
    const uint64_t first = (uint64_t{tile} * warp_count() + warp_index()) * size;
    uint8_t *slice = shared_memory<uint8_t>() + warp_index() * (size + size / 8);
    const uint8_t padding = args.n ? args.in[args.n - 1] + 1 : 0; // so that the last run ends
    const uint8_t after_slice = first + size < args.n ? args.in[first + size] : padding;
    park(slice, size, args.in, first, args.n, padding);

    uint32_t count = 0, next = 0;
    for (int at = 16 * lane_index(); at < size; at += 16 * WARP) {
        const Vector<uint8_t> own = load_whole_vector(slice + at);
        unsigned ends = (own.item[15] != (at + 16 < size ? slice[at + 16] : after_slice)) << 15;
        for (int k = 0; k < 15; k++)
            ends |= (own.item[k] != own.item[k + 1]) << k;
        for (int i = 0; cuts && i < cuts->count; i++) // a run too long for 32 bits is cut
            if (const uint64_t k = cuts->last_items[i] - (first + at); k < 16)
                ends |= 1u << k;
        reinterpret_cast<uint16_t *>(slice + size)[at / 16] = ends;
        count += __popc(ends);
        next = ends ? at + 32 - __clz(ends) : next;
    }
    count = warp_reduce<Sum<uint32_t>>(count);
    next = warp_reduce<Max<uint32_t>>(next);
    const Scanned<Runs> in_tile = scan_across_warps<Runs>(Runs{count, next ? first + next : 0});
    if (warp_index() == 0) {
        const Runs before = look_back(posts, tile, in_tile.total);
        if (lane_index() == 0)
            before_tile = before;
    }
    __syncthreads();

    // A lane for each byte. The bits below its own say which run it ends, and where that started.
    const Runs before = Runs::combine(before_tile, in_tile.before);
    uint32_t start = before.next_start - first; // from the slice's start, modulo 2^32
    for (uint32_t at = 0, done = 0; done < count; at += WARP) {
        const unsigned ends = reinterpret_cast<const uint32_t *>(slice + size)[at / WARP];
        if (const unsigned below = ends & lanes_below(); ends >> lane_index() & 1) {
            const uint64_t run = before.count + (done + __popc(below));
            args.values[run] = slice[at + lane_index()];
            args.lengths[run] = at + lane_index() + 1 - (below ? at + 32 - __clz(below) : start);
        }
        done += __popc(ends);
        start = ends ? at + 32 - __clz(ends) : start;
    }
    if (tile == gridDim.x - 1 && threadIdx.x == 0)
        *args.runs = before_tile.count + in_tile.total.count;
}

size_t scratch_bytes(const rungs_call *call) {
    const uint64_t n = call->rle_encode.n;
    return scratch_bytes_of<LongRuns>(n) +
           Scratch::bytes_for<Post>(Tiles<uint8_t>(call, n, sizeof(uint16_t)).shape.blocks + 1);
}

rungs_status run(const rungs_call *call) {
    const rungs_rle_encode_args &args = call->rle_encode;
    const Tiles<uint8_t> tiles(call, args.n, sizeof(uint16_t));
    Scratch scratch(call->scratch);
    const LongRuns long_runs(scratch, args.n);
    if (rungs_status failed = long_runs.find(args.in, args.n, call->stream))
        return failed;
    Post *posts = scratch.take<Post>(tiles.shape.blocks + 1); // and the tickets
    cudaMemsetAsync(posts, 0, (tiles.shape.blocks + size_t{1}) * sizeof(Post), call->stream);
    return status_of(launch(encode_tiles, tiles.shape, args, long_runs.cuts(), tiles.slice_size,
                            posts, reinterpret_cast<unsigned *>(posts + tiles.shape.blocks)));
}

const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "gpu/look-back",
    .idea = "One pass: find run ends 16 bytes at a time, and look back for where to write them.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .knobs = TILE_KNOBS,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
