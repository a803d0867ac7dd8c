#include "gpu/device/vector.cuh"
#include "gpu/histogram/keys.cuh"
#include "gpu/histogram/sparse.cuh"
#include "gpu/runtime/library.cuh"
#include "suites/histogram/float_mode.h"

namespace {

constexpr int THREADS = Tables::THREADS;
constexpr int SIZE = Vector<elem>::SIZE;
// For each thread in a round. With three, every round of RGB starts on the same channel.
constexpr int VECTORS = 3;
constexpr int PIECE = VECTORS * WARP;

struct Job {
    const elem *samples;
    uint64_t count;
    uint64_t *counts;
    Tables tables;
    Rules rules;
};

template <class Keys>
__device__ uint32_t row_for(uint32_t key) {
    return Keys::PADDED ? row_of(key) : key;
}

template <class Keys, int CHANNELS>
class Counter {
  public:
    // `first_sample` fixes the channel of place 0.
    __device__ Counter(const Job &job, const Share &share, uint32_t first_sample)
        : keys_(job.rules, share) {
#pragma unroll
        for (int i = 0; i < CHANNELS; i++)
            tables_[i] = share.lane_table((first_sample + i) % CHANNELS);
    }

    // The keys are all found first, so that their lookups overlap.
    __device__ void count(const Vector<elem> &samples, int place) const {
        uint32_t keys[SIZE];
#pragma unroll
        for (int i = 0; i < SIZE; i++)
            keys[i] = keys_.find(samples.item[i]);
#pragma unroll
        for (int i = 0; i < SIZE; i++)
            tables_[(place + i) % CHANNELS].increment(row_for<Keys>(keys[i]));
    }

    __device__ void count(elem sample) const {
        tables_[0].increment(row_for<Keys>(keys_.find(sample)));
    }

  private:
    Keys keys_;
    LaneTable tables_[CHANNELS];
};

struct Round {
    uint4 vectors[VECTORS];

    __device__ Round(const uint4 *all, uint64_t first, uint64_t count) {
#pragma unroll
        for (int k = 0; k < VECTORS; k++)
            vectors[k] = first + k * WARP < count ? all[first + k * WARP] : uint4{};
    }
};

template <class Keys, int CHANNELS>
__device__ void merge(const Job &job, const Share &share) {
    for (uint32_t i = threadIdx.x; i < CHANNELS * share.own_keys; i += THREADS) {
        const uint32_t channel =
                           CHANNELS == 1 ? 0 : (i >= share.own_keys) + (i >= 2 * share.own_keys),
                       key = i - channel * share.own_keys;
        if (const uint64_t sum = share.sum_of_copies(channel, row_for<Keys>(key)))
            if (const uint32_t bin = Keys::bin(job.rules, share.first_key + key);
                bin < job.rules.exact.bins)
                atomic_add(job.counts + channel * job.rules.exact.bins + bin, sum);
    }
}

template <class Keys, int CHANNELS>
__device__ void count_share(const Job &job, const Share &share) {
    // Whole rows start on cache lines.
    const uint32_t head =
        min_u64(job.count, -reinterpret_cast<uintptr_t>(job.samples) % 128 / sizeof(elem));
    const uint64_t vector_count = (job.count - head) / SIZE, tail = head + vector_count * SIZE;
    const auto *vectors = reinterpret_cast<const uint4 *>(job.samples + head);

    // Each round's loads are in flight while the round before is counted.
    uint64_t first = share.first_piece() * PIECE + lane_index();
    Round next(vectors, first, vector_count);
    // One team also takes the few samples on either side of the whole vectors.
    const uint64_t loose = threadIdx.x < head ? threadIdx.x : tail + threadIdx.x - head;
    const bool has_loose = share.team == 0 && loose < job.count;
    const elem loose_sample = has_loose ? job.samples[loose] : 0;
    Keys::prepare(job.rules, share);
    Meeting cleared = share.clear(job.counts, CHANNELS, job.rules.exact.bins);
    if (has_loose)
        Counter<Keys, CHANNELS>(job, share, loose % CHANNELS).count(loose_sample);

    const Counter<Keys, CHANNELS> counter(job, share, head + lane_index() * SIZE);
    for (const uint32_t stride = share.piece_stride() * PIECE; first < vector_count;
         first += stride) {
        const Round round = next;
        next = Round(vectors, first + stride, vector_count);
#pragma unroll
        for (int k = 0; k < VECTORS; k++) {
            if (first + k * WARP >= vector_count)
                break;
            Vector<elem> vector;
            memcpy(&vector, &round.vectors[k], sizeof vector);
            counter.count(vector, k * WARP * SIZE);
        }
    }
    cleared.finish();
    merge<Keys, CHANNELS>(job, share);
    __syncthreads();
}

template <class Keys, int CHANNELS>
__global__ __launch_bounds__(THREADS, 1) void count_samples(const __grid_constant__ Job job) {
    for (uint32_t index = blockIdx.x; index < job.tables.shares(); index += gridDim.x)
        count_share<Keys, CHANNELS>(job, Share(job.tables, index));
}

template <class Sample>
struct SampleSource {
    const Sample *samples;
    Rules rules;

    __device__ Addition operator()(uint32_t i) const {
        const uint32_t bin = bin_without_table(rules, samples[i]), bins = rules.exact.bins;
        return {bin < bins ? (rules.exact.channels == 1 ? 0 : i % 3) * bins + bin : UINT32_MAX, 1};
    }
};

template <class Keys>
rungs_status run(const elem *samples, uint64_t pixels, const Rules &rules, uint64_t *counts,
                 cudaStream_t stream) {
    const uint32_t channels = rules.exact.channels;
    const uint64_t count = pixels * channels;
    const uint32_t keys = Keys::keys(rules), results = channels * rules.exact.bins;
    if constexpr (sizeof(elem) > 1)
        if (is_sparse(count, channels * keys))
            return run_sparsely(SampleSource<elem>{samples, rules}, count, counts, results, stream);
    const Tables tables({keys, channels, Keys::EDGE_BYTES, count, sizeof(elem), PIECE * SIZE,
                         results, Keys::are_bins(rules)});
    return tables.run(channels == 1 ? count_samples<Keys, 1> : count_samples<Keys, 3>,
                      Job{samples, count, counts, tables, rules}, stream);
}

template <class Sample>
IN_DEFAULT_MODE rungs_status check_and_run(const Sample *samples, uint64_t pixels, rungs_bins bins,
                                           uint64_t *counts, cudaStream_t stream) {
    if (!binning_is_valid(bins, ELEM_IS_FLOAT) || check_arguments({{samples, pixels}, {counts, 1}}))
        return RUNGS_BAD_ARGUMENT;
    const binning exact = binning_for(bins, ELEM_IS_FLOAT);
    const Rules rules = {exact, shortcut_for(&exact)};
#if ELEM_IS_FLOAT
    return run<ByEdges>(samples, pixels, rules, counts, stream);
#else
    if constexpr (sizeof(Sample) > 1)
        if (!exact.whole && rules.quick.values > exact.bins)
            return run<ByProduct<Sample>>(samples, pixels, rules, counts, stream);
    return run<ByValue<Sample>>(samples, pixels, rules, counts, stream);
#endif
}

} // namespace

rungs_status TYPED(rungs_cuda_histogram)(const elem *samples, uint64_t pixels, rungs_bins bins,
                                         uint64_t *counts, rungs_stream stream) {
    const femode_t callers = enter_default_mode();
    const rungs_status status = check_and_run(samples, pixels, bins, counts, stream);
    fesetmode(&callers);
    return status;
}
