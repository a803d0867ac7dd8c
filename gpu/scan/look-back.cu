// Decoupled look-back (Merrill and Garland): one trip through memory. A block totals its tile,
// posts that, adds up what earlier blocks have posted, and only then scans. The scans within a warp
// and across the warps are those of gpu/warp-shuffle.
//
// Work O(n), depth O(tiles) at worst. While a block looks back, it has no loads in flight.
#include "gpu/device/operator.cuh"
#include "gpu/passes/mailbox.cuh"
#include "gpu/scan/parking.cuh"

namespace {

// A tile posts its own total, and later its prefix, which also covers every tile before it. A
// mailbox keeps tag and value in the same word, so it needs no fence, and has its own cache line.
enum : uint32_t { TOTAL = 1, PREFIX = 2 };
using Post = Mailbox<carry, 128>;

// One warp watches 32 earlier tiles at a time, back to the nearest prefix.
__device__ carry look_back(Post *posts, int64_t tile, carry total) {
    if (lane_index() == 0 && tile > 0)
        posts[tile].post(TOTAL, total);
    carry before = CarryOp::identity();
    unsigned prefixes = 0; // a bit for each lane that sees one
    for (int64_t end = tile; end > 0 && !prefixes; end -= WARP) {
        const int64_t watched = end - WARP + lane_index();
        Letter<carry> letter = {};
        while (watched >= 0 && letter.tag() == NO_MAIL)
            letter = posts[watched].peek();
        prefixes = __ballot_sync(ALL_LANES, letter.tag() == PREFIX);
        const bool counts = watched >= 0 && prefixes >> lane_index() <= 1; // no later lane has one
        const carry window = warp_reduce<CarryOp>(counts ? letter.value() : CarryOp::identity());
        before = combine_carries(window, before);
    }
    if (lane_index() == 0)
        posts[tile].post(PREFIX, combine_carries(before, total));
    return before;
}

__global__ __launch_bounds__(1024) void scan_tiles(const elem *in, elem *out, uint64_t n,
                                                   rungs_scan_kind kind, int size, Post *posts,
                                                   unsigned *tickets) {
    constexpr int ITEMS = Vector<elem>::SIZE; // side by side, for each lane in each row
    __shared__ unsigned tile;
    __shared__ carry before_tile;
    // Tiles go out in the order that blocks start, so any tile waited for is already running.
    if (threadIdx.x == 0)
        tile = atomicAdd(tickets, 1);
    __syncthreads();
    const uint64_t first = (uint64_t{tile} * warp_count() + warp_index()) * size;
    elem *slice = shared_memory<elem>() + warp_index() * size;
    park(slice, size, in, first, n, identity());

    elem total = identity(); // where order does not matter, the lanes need meet only once
    for (int row = 0; row < size; row += WARP * ITEMS) {
        const elem own = fold<ElemOp>(load_whole_vector(slice + row + lane_index() * ITEMS));
        total = combine(total, ORDER_MATTERS ? warp_reduce<ElemOp>(own) : own);
    }
    total = ORDER_MATTERS ? total : warp_reduce<ElemOp>(total);
    const Scanned<carry> in_tile = scan_across_warps<CarryOp>(widen(total));
    if (warp_index() == 0) {
        const carry before = look_back(posts, tile, in_tile.total);
        if (lane_index() == 0)
            before_tile = before;
    }
    __syncthreads();

    // The large prefix is combined last, since a float sum would lose small values in it.
    const elem before = narrow(combine_carries(before_tile, in_tile.before));
    const bool straight = sizeof(Vector<elem>) == 16 && first + size <= n && is_vector_aligned(out);
    total = identity();
    for (int row = 0; row < size; row += WARP * ITEMS) {
        const int at = row + lane_index() * ITEMS;
        Vector<elem> own = load_whole_vector(slice + at);
        const Scanned<elem> in_row = warp_scan<ElemOp>(fold<ElemOp>(own));
        elem running = combine(total, in_row.before);
#pragma unroll
        for (elem &item : own.item) {
            const elem with_item = combine(running, item);
            item = combine(before, kind == RUNGS_EXCLUSIVE ? running : with_item);
            running = with_item;
        }
        if (HAS_TWO_ZEROS && kind == RUNGS_EXCLUSIVE && first + at == 0)
            own.item[0] = of_nothing();
        if (straight)
            store_whole_vector(out + first + at, own);
        else
            store_whole_vector(slice + at, own);
        total = combine(total, in_row.total);
    }
    __syncwarp();
    for (int i = lane_index(); !straight && i < size && first + i < n; i += WARP)
        out[first + i] = slice[i];
}

size_t scratch_bytes(const rungs_call *call) {
    return Scratch::bytes_for<Post>(Tiles<elem>(call, call->scan.n).shape.blocks + 1);
}

rungs_status run(const rungs_call *call) {
    const rungs_scan_args &args = call->scan;
    const Tiles<elem> tiles(call, args.n);
    Post *posts = Scratch(call->scratch).take<Post>(tiles.shape.blocks + 1); // and the tickets
    cudaMemsetAsync(posts, 0, (tiles.shape.blocks + size_t{1}) * sizeof(Post), call->stream);
    return status_of(launch(scan_tiles, tiles.shape, static_cast<const elem *>(args.in),
                            static_cast<elem *>(args.out), args.n, args.kind, tiles.slice_size,
                            posts, reinterpret_cast<unsigned *>(posts + tiles.shape.blocks)));
}

const rungs_rung rung = {
    .problem = "scan",
    .name = "gpu/look-back",
    .variant = RUNGS_VARIANT,
    .idea =
        "One pass: each tile posts its total, and looks back over earlier tiles for its prefix.",
    .work = "O(n)",
    .depth = "O(tiles) at worst",
    .flags = RUNGS_IN_PLACE,
    .knobs = TILE_KNOBS,
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
