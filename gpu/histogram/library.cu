#include "gpu/device/vector.cuh"
#include "gpu/histogram/keys.cuh"
#include "gpu/runtime/library.cuh"

namespace {

constexpr int THREADS = Tables::THREADS;
constexpr int SIZE = Vector<elem>::SIZE;
// For each thread in a round. With three, every round of RGB starts on the same channel.
constexpr int VECTORS = 3;
constexpr int ROUND = VECTORS * THREADS;

struct Job {
    const elem *samples;
    uint64_t count;
    binning rule;
    Tables tables;
    uint64_t *counts;
};

template <class Keys, int CHANNELS>
class Counter {
  public:
    // `first_sample` fixes the channel of place 0.
    __device__ Counter(const Job &job, uint64_t first_sample)
        : keys_(job.rule, job.tables), copies_(job.tables.copies) {
#pragma unroll
        for (int i = 0; i < CHANNELS; i++)
            tables_[i] = job.tables.lane_table((first_sample + i) % CHANNELS);
    }

    __device__ void count(elem sample, int place) const {
        if (uint32_t key; keys_.find(sample, key))
            atomicAdd(tables_[place % CHANNELS] + key * copies_, 1);
    }

  private:
    Keys keys_;
    uint32_t copies_;
    uint32_t *tables_[CHANNELS];
};

struct Round {
    uint4 vectors[VECTORS];

    __device__ Round(const uint4 *all, uint64_t first, uint64_t count) {
#pragma unroll
        for (int k = 0; k < VECTORS; k++)
            vectors[k] = first + k * THREADS < count ? all[first + k * THREADS] : uint4{};
    }
};

template <class Keys, int CHANNELS>
__device__ void merge(const Job &job) {
    const Tables &tables = job.tables;
    for (uint32_t i = threadIdx.x; i < CHANNELS * tables.own_keys(); i += THREADS) {
        const uint32_t channel = CHANNELS == 1 ? 0 : i / tables.own_keys(),
                       key = i - channel * tables.own_keys();
        const uint64_t sum = tables.sum_of_copies(channel, key);
        const uint32_t bin = Keys::bin(job.rule, tables.first_key() + key);
        if (sum && bin < job.rule.bins)
            atomic_add(job.counts + channel * job.rule.bins + bin, sum);
    }
}

template <class Keys, int CHANNELS>
__global__ __launch_bounds__(THREADS) void count_samples(const __grid_constant__ Job job) {
    const uint64_t head =
        min_u64(job.count, -reinterpret_cast<uintptr_t>(job.samples) % 16 / sizeof(elem));
    const uint64_t vector_count = (job.count - head) / SIZE, tail = head + vector_count * SIZE;
    const auto *vectors = reinterpret_cast<const uint4 *>(job.samples + head);

    // Each round's loads are in flight while the round before is counted.
    uint64_t first = uint64_t{job.tables.team()} * ROUND + threadIdx.x;
    Round next(vectors, first, vector_count);
    // A block that is alone saves a launch by clearing the result itself.
    for (uint32_t i = threadIdx.x; gridDim.x == 1 && i < CHANNELS * job.rule.bins; i += THREADS)
        job.counts[i] = 0;
    job.tables.clear();

    const Counter<Keys, CHANNELS> counter(job, head + threadIdx.x * SIZE);
    for (const uint64_t stride = uint64_t{job.tables.teams} * ROUND; first < vector_count;
         first += stride) {
        const Round round = next;
        next = Round(vectors, first + stride, vector_count);
#pragma unroll
        for (int k = 0; k < VECTORS; k++) {
            if (first + k * THREADS >= vector_count)
                break;
            Vector<elem> vector;
            memcpy(&vector, &round.vectors[k], sizeof vector);
#pragma unroll
            for (int i = 0; i < SIZE; i++)
                counter.count(vector.item[i], k * THREADS * SIZE + i);
        }
    }

    // The few samples on either side of the whole vectors.
    const uint64_t loose = threadIdx.x < head ? threadIdx.x : tail + threadIdx.x - head;
    if (job.tables.team() == 0 && loose < job.count)
        Counter<Keys, CHANNELS>(job, loose).count(job.samples[loose], 0);
    __syncthreads();
    merge<Keys, CHANNELS>(job);
}

template <class Keys>
rungs_status run(const elem *samples, uint64_t count, const binning &rule, uint32_t keys,
                 uint64_t *counts, cudaStream_t stream) {
    const Job job = {samples, count, rule,
                     Tables(keys, rule.channels, count, ceil_div(count, ROUND * SIZE)), counts};
    const Launch shape = job.tables.shape(stream);
    if (shape.blocks > 1 && cudaMemsetAsync(counts, 0, sizeof *counts * rule.bins * rule.channels,
                                            stream) != cudaSuccess)
        return RUNGS_DEVICE_ERROR;
    return status_of(
        launch(rule.channels == 1 ? count_samples<Keys, 1> : count_samples<Keys, 3>, shape, job));
}

template <class Sample>
rungs_status run_cheapest(const Sample *samples, uint64_t count, const binning &rule,
                          uint64_t *counts, cudaStream_t stream) {
    if constexpr (sizeof(Sample) == 1)
        return run<ByValue<Sample>>(samples, count, rule, 256, counts, stream);
    else if constexpr (std::is_floating_point_v<Sample>)
        return run<ByBin<Sample>>(samples, count, rule, rule.bins, counts, stream);
    else
        return (ByShift<Sample>::suits(rule)
                    ? run<ByShift<Sample>>
                    : run<ByBin<Sample>>)(samples, count, rule, rule.bins, counts, stream);
}

} // namespace

rungs_status TYPED(rungs_cuda_histogram)(const elem *samples, uint64_t pixels, rungs_bins bins,
                                         uint64_t *counts, rungs_stream stream) {
    if (!binning_is_valid(bins, ELEM_IS_FLOAT) || check_arguments({{samples, pixels}, {counts, 1}}))
        return RUNGS_BAD_ARGUMENT;
    const binning rule = binning_for(bins, ELEM_IS_FLOAT);
    const uint64_t count = pixels * bins.channels;
    return run_cheapest(samples, count, rule, counts, stream);
}
