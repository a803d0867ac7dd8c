#include "gpu/device/vector.cuh"
#include "gpu/histogram/tables.cuh"
#include "gpu/runtime/library.cuh"

namespace {

constexpr int PAIRS = Vector<uint16_t>::SIZE; // for each thread in a round
constexpr int ROUND = PAIRS * Tables::THREADS;

// Shared memory adds only 32 bits at once, so a sum is a low word and a count of its carries.
enum Word { LOW, CARRIES, WORDS };

struct Job {
    const uint16_t *tags;
    const uint32_t *values;
    uint64_t n;
    Tables tables;
    uint64_t *sums;
};

// Pairs past the end have the value 0, and so change nothing.
struct Pairs {
    Vector<uint16_t> tags;
    Vector<uint32_t> values[2];

    __device__ Pairs(const Job &job, uint64_t first) {
        first = min_u64(first, job.n);
        const int count = min_u64(job.n - first, PAIRS);
        tags = load_vector(job.tags + first, count, uint16_t{0});
        values[0] = load_vector(job.values + first, count, 0u);
        values[1] = load_vector(job.values + first + PAIRS / 2, count - PAIRS / 2, 0u);
    }
};

__global__ __launch_bounds__(Tables::THREADS) void add_pairs(const __grid_constant__ Job job) {
    const Tables &tables = job.tables;
    const uint32_t first_tag = tables.first_key(), own_tags = tables.own_keys();
    uint32_t *low = tables.lane_table(LOW), *carries = tables.lane_table(CARRIES);

    // Each round's loads are in flight while the round before is added.
    uint64_t first = uint64_t{tables.team()} * ROUND + threadIdx.x * PAIRS;
    Pairs next(job, first);
    tables.clear();
    for (const uint64_t stride = uint64_t{tables.teams} * ROUND; first < job.n; first += stride) {
        const Pairs pairs = next;
        next = Pairs(job, first + stride);
#pragma unroll
        for (int k = 0; k < PAIRS; k++) {
            const uint32_t tag = pairs.tags.item[k] - first_tag,
                           value = pairs.values[k / 4].item[k % 4];
            if (tag < own_tags && atomicAdd(low + tag * tables.copies, value) + value < value)
                atomicAdd(carries + tag * tables.copies, 1);
        }
    }
    __syncthreads();

    for (uint32_t tag = threadIdx.x; tag < own_tags; tag += Tables::THREADS)
        if (uint64_t sum =
                tables.sum_of_copies(LOW, tag) + (tables.sum_of_copies(CARRIES, tag) << 32))
            atomic_add(job.sums + first_tag + tag, sum);
}

} // namespace

rungs_status rungs_cuda_reduce_by_tag(const uint16_t *tags, const uint32_t *values, uint64_t n,
                                      uint32_t bins, uint64_t *sums, rungs_stream stream) {
    if (bins < 1 || bins > RUNGS_MAX_BINS || check_arguments({{tags, n}, {values, n}, {sums, 1}}))
        return RUNGS_BAD_ARGUMENT;
    const Job job = {tags, values, n, Tables(bins, WORDS, n, ceil_div(n, ROUND)), sums};
    if (cudaMemsetAsync(sums, 0, bins * sizeof *sums, stream) != cudaSuccess)
        return RUNGS_DEVICE_ERROR;
    return status_of(launch(add_pairs, job.tables.shape(stream), job));
}
