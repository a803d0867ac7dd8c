#include "gpu/histogram/sparse.cuh"
#include "gpu/histogram/tables.cuh"
#include "gpu/runtime/library.cuh"

namespace {

constexpr int QUAD = 4; // pairs in one load

// For each thread in a round: as many as its registers hold.
__host__ __device__ constexpr int quads_in_round(bool skewed) {
    return skewed ? 2 : 3;
}

// Shared memory adds only 32 bits at once, so a sum is a low word and a count of its carries.
enum Word { LOW, CARRIES, WORDS };

struct Job {
    const uint16_t *tags;
    const uint32_t *values;
    uint64_t n;
    uint64_t *sums;
    Tables tables;
    // The quads start after `head` pairs, where the values are aligned. Their tags may not be, and
    // are then loaded as three words, of which they start `skew` tags into the first.
    uint32_t head, skew;
    uint64_t quads;
};

// Quads past the end have the value 0, and so change nothing.
template <bool SKEWED>
struct Round {
    static constexpr int QUADS = quads_in_round(SKEWED);
    using Tags = std::conditional_t<SKEWED, uint3, uint2>;
    uint4 values[QUADS] = {};
    Tags tags[QUADS] = {};

    __device__ Round(const Job &job, uint64_t first) {
        const auto *all_values = reinterpret_cast<const uint4 *>(job.values + job.head);
        const uint16_t *all_tags = job.tags + job.head - job.skew;
#pragma unroll
        for (int k = 0; k < QUADS; k++) {
            if (const uint64_t quad = first + k * WARP; quad < job.quads) {
                values[k] = all_values[quad];
                tags[k] = *reinterpret_cast<const Tags *>(all_tags + quad * QUAD);
            }
        }
    }

    __device__ uint32_t tag(int k, int i, uint32_t skew) const {
        uint32_t two = i < 2 ? tags[k].x : tags[k].y;
        if constexpr (SKEWED)
            two = __funnelshift_r(two, i < 2 ? tags[k].y : tags[k].z, 16 * skew);
        return static_cast<uint16_t>(two >> i % 2 * 16);
    }
};

struct Adder {
    LaneTable low, carries;
    uint32_t first_tag, own_tags;
    // Lanes that add to one word take turns. So a thread sums the pairs that share one of its tags,
    // which is likely to be a common one, in registers.
    uint32_t common;
    uint64_t common_sum;

    __device__ void change_common(uint32_t tag) {
        const uint32_t key = common - first_tag, value = static_cast<uint32_t>(common_sum);
        const bool wanted = tag != common && key < own_tags;
        const uint32_t high = (common_sum + low.add_if(wanted, row_of(key), value)) >> 32;
        carries.add_if(wanted && high, row_of(key), high);
        common_sum = tag == common ? common_sum : 0;
        common = tag;
    }

    template <bool SKEWED>
    __device__ void add(const Round<SKEWED> &round, uint32_t skew) {
        uint32_t owned = common;
#pragma unroll
        for (int i = 0; i < QUAD; i++)
            if (const uint32_t tag = round.tag(0, i, skew); tag - first_tag < own_tags)
                owned = tag;
        change_common(owned);
#pragma unroll
        for (int k = 0; k < quads_in_round(SKEWED); k++) {
            uint32_t values[QUAD];
            memcpy(values, &round.values[k], sizeof values);
            uint32_t rows[QUAD], before[QUAD];
#pragma unroll
            for (int i = 0; i < QUAD; i++) {
                const uint32_t tag = round.tag(k, i, skew);
                rows[i] = row_of(tag - first_tag);
                common_sum += tag == common ? values[i] : 0;
                before[i] =
                    low.add_if(tag != common && tag - first_tag < own_tags, rows[i], values[i]);
            }
#pragma unroll
            for (int i = 0; i < QUAD; i++)
                carries.increment(before[i] + values[i] < values[i] ? rows[i] : row_of(own_tags));
        }
    }
};

template <bool SKEWED>
__device__ void add_share(const Job &job, const Share &share) {
    constexpr int PIECE = quads_in_round(SKEWED) * WARP;
    // Each round's loads are in flight while the round before is added.
    uint64_t first = share.first_piece() * PIECE + lane_index();
    Round<SKEWED> next(job, first);
    // One team also takes the few pairs on either side of the quads.
    const uint64_t loose = threadIdx.x + (threadIdx.x < job.head ? 0 : job.quads * QUAD);
    const bool has_loose = share.team == 0 && loose < job.n;
    const uint32_t loose_tag = has_loose ? job.tags[loose] : UINT32_MAX,
                   loose_value = has_loose ? job.values[loose] : 0;
    Meeting cleared = share.clear(job.sums, 1, job.tables.keys);

    Adder adder = {share.lane_table(LOW),
                   share.lane_table(CARRIES),
                   share.first_key,
                   share.own_keys,
                   loose_tag,
                   loose_value};
    for (const uint32_t stride = share.piece_stride() * PIECE; first < job.quads; first += stride) {
        const Round<SKEWED> round = next;
        next = Round<SKEWED>(job, first + stride);
        adder.add(round, job.skew);
    }
    adder.change_common(UINT32_MAX);
    cleared.finish();

    for (uint32_t key = threadIdx.x; key < share.own_keys; key += Tables::THREADS)
        if (uint64_t sum = share.sum_of_copies(LOW, row_of(key)) +
                           (share.sum_of_copies(CARRIES, row_of(key)) << 32))
            atomic_add(job.sums + share.first_key + key, sum);
    __syncthreads();
}

template <bool SKEWED>
__global__ __launch_bounds__(Tables::THREADS, 1) void add_pairs(const __grid_constant__ Job job) {
    for (uint32_t index = blockIdx.x; index < job.tables.shares(); index += gridDim.x)
        add_share<SKEWED>(job, Share(job.tables, index));
}

struct PairSource {
    static constexpr bool ADDS_ONES = false;
    const uint16_t *tags;
    const uint32_t *values;

    __device__ Addition load(uint32_t i) const { return {tags[i], values[i]}; }
    __device__ Addition addition(uint32_t, Addition pair) const { return pair; }
};

} // namespace

rungs_status rungs_cuda_reduce_by_tag(const uint16_t *tags, const uint32_t *values, uint64_t n,
                                      uint32_t bins, uint64_t *sums, rungs_stream stream) {
    if (bins < 1 || bins > RUNGS_MAX_BINS || check_arguments({{tags, n}, {values, n}, {sums, 1}}))
        return RUNGS_BAD_ARGUMENT;
    if (is_sparse(n, bins))
        return run_sparsely(PairSource{tags, values}, n, sums, bins, stream);
    constexpr uint32_t LINE_VALUES = 128 / sizeof *values;
    uint32_t head = -reinterpret_cast<uintptr_t>(values) / sizeof *values % LINE_VALUES;
    const uint32_t misalignment = (reinterpret_cast<uintptr_t>(tags) / sizeof *tags + head) % QUAD,
                   skew = misalignment % 2;
    // A skewed load takes in a tag or two on either side, which must be in the array.
    head = min_u64(n, head < skew ? head + LINE_VALUES : head);
    const uint64_t quads = (n - min_u64(n, head + (misalignment ? 2 : 0))) / QUAD;
    const uint32_t warp_pairs = quads_in_round(misalignment) * WARP * QUAD;
    const Tables tables({bins, WORDS, 0, n, sizeof *tags + sizeof *values, warp_pairs, bins, true});
    return tables.run(misalignment ? add_pairs<true> : add_pairs<false>,
                      Job{tags, values, n, sums, tables, head, skew, quads}, stream);
}
