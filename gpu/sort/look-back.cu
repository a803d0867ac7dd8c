// One trip through memory for each digit (Adinets and Merrill's Onesweep). Moving the keys does not
// change how many have each digit, so one read at the start counts them for every pass. What a tile
// still lacks is how many keys of each digit lie in the tiles before it. Thread d looks back for
// digit d, as in gpu/scan/look-back.cu.
//
// Work O(dn) for keys of d bytes, and depth O(d tiles) at worst. The eight votes for each key limit
// it, and the waits while looking back.
#include "gpu/passes/mailbox.cuh"
#include "gpu/sort/sorted_tile.cuh"

namespace {

// A tile posts its own total, and later its prefix, which also covers every tile before it. Each
// pass has tags of its own, so the posts are cleared only once.
using Posts = Mailbox<uint32_t>[DIGITS];

__device__ uint32_t total_tag(int pass) {
    return 2 * pass + 1;
}

__device__ uint32_t prefix_tag(int pass) {
    return 2 * pass + 2;
}

struct Tallies {
    uint32_t counts[PASSES][DIGITS];
    unsigned tickets[PASSES];
};

__global__ void count_all_digits(const key_bits *keys, uint64_t n, Tallies *tallies) {
    __shared__ uint32_t counts[PASSES][DIGITS];
    for (int pass = 0; pass < PASSES; pass++)
        counts[pass][threadIdx.x] = 0;
    __syncthreads();
#pragma unroll 4
    for (uint64_t i = thread_index(); i < n; i += thread_count())
        for (int pass = 0; pass < PASSES; pass++)
            atomicAdd(&counts[pass][digit_of(keys[i], pass * DIGIT_BITS, DIGIT_BITS)], 1);
    __syncthreads();
    for (int pass = 0; pass < PASSES; pass++)
        atomicAdd(&tallies->counts[pass][threadIdx.x], counts[pass][threadIdx.x]);
}

// Adds up the earlier tiles' posts for this thread's digit, back to the nearest prefix. That is
// often many tiles away, so it asks for several posts at once.
__device__ uint32_t look_back(const Posts *posts, int tile, int pass) {
    constexpr int WINDOW = 8;
    uint32_t before = 0;
    for (int nearest = tile - 1; nearest >= 0; nearest -= WINDOW) {
        Letter<uint32_t> letters[WINDOW];
        for (int i = 0; i < WINDOW; i++)
            letters[i] = posts[max(nearest - i, 0)][threadIdx.x].peek();
#pragma unroll
        for (int i = 0; i < WINDOW; i++) {
            while (letters[i].tag() < total_tag(pass))
                letters[i] = posts[nearest - i][threadIdx.x].peek();
            before += letters[i].value();
            if (letters[i].tag() == prefix_tag(pass) || nearest - i == 0)
                return before;
        }
    }
    return before;
}

__global__ void scatter(Columns from, Columns to, uint64_t n, int pass, Tallies *tallies,
                        Posts *posts) {
    __shared__ SortedTile sorted;
    __shared__ unsigned index;
    // Tiles go out in the order that blocks start, so any tile waited for is already running.
    if (threadIdx.x == 0)
        index = atomicAdd(&tallies->tickets[pass], 1);
    const uint32_t digit_start = sum_before(tallies->counts[pass][threadIdx.x]);
    __syncthreads();

    const RankedTile tile(from.keys, n, index, pass);
    posts[index][threadIdx.x].post(total_tag(pass), tile.total);
    sorted.fill(tile, from.values);
    const uint32_t before = look_back(posts, index, pass);
    posts[index][threadIdx.x].post(prefix_tag(pass), before + tile.total);
    sorted.write(tile, to, digit_start + before);
}

struct Work : Passes {
    const unsigned tiles;
    Tallies *const tallies;
    Posts *const posts;

    Work(Scratch &scratch, const rungs_call *call)
        : Passes(scratch, call), tiles(blocks_for(n, TILE)), tallies(scratch.take<Tallies>(1)),
          posts(scratch.take<Posts>(tiles)) {}
};

rungs_status run(const rungs_call *call) {
    Scratch scratch(call->scratch);
    const Work work(scratch, call);
    cudaMemsetAsync(work.tallies, 0, sizeof(Tallies), call->stream);
    cudaMemsetAsync(work.posts, 0, work.tiles * sizeof(Posts), call->stream);

    const unsigned counters = std::min(work.tiles, resident_blocks(DIGITS));
    count_all_digits<<<counters, DIGITS, 0, call->stream>>>(work.from(0).keys, work.n,
                                                            work.tallies);
    for (int pass = 0; pass < PASSES; pass++)
        scatter<<<work.tiles, DIGITS, 0, call->stream>>>(work.from(pass), work.to(pass), work.n,
                                                         pass, work.tallies, work.posts);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "sort",
    .name = "gpu/look-back",
    .variant = RUNGS_VARIANT,
    .idea = "One trip for each digit: a tile looks back for where its keys go.",
    .work = "O(dn)",
    .depth = "O(d tiles) at worst",
    .refuses = Passes::refuses,
    .scratch_bytes = [](const rungs_call *call) { return scratch_bytes_of<Work>(call); },
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
