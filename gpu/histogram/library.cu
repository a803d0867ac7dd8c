#include "gpu/device/segmented.cuh"
#include "gpu/histogram/keys.cuh"
#include "gpu/histogram/readers.cuh"
#include "gpu/histogram/sparse.cuh"
#include "gpu/runtime/library.cuh"
#include "suites/histogram/float_mode.h"

namespace {

constexpr int THREADS = Tables::THREADS;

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
    // `first_sample` fixes the channel of the first sample of a round.
    __device__ Counter(const Job &job, const Share &share, uint32_t first_sample)
        : keys_(job.rules, share) {
#pragma unroll
        for (int i = 0; i < CHANNELS; i++)
            tables_[i] = share.lane_table((first_sample + i) % CHANNELS);
    }

    // The keys are all found first, so that their lookups overlap. It is group k of its round.
    template <class Group>
    __device__ void count(const Group &group, int k) const {
        constexpr int N = sizeof group / sizeof(elem);
        elem samples[N];
        memcpy(samples, &group, sizeof group);
        uint32_t keys[N];
#pragma unroll
        for (int i = 0; i < N; i++)
            keys[i] = keys_.find(samples[i]);
#pragma unroll
        for (int i = 0; i < N; i++)
            tables_[(k * WARP * N + i) % CHANNELS].increment(row_for<Keys>(keys[i]));
    }

    __device__ void count(elem sample) const {
        tables_[0].increment(row_for<Keys>(keys_.find(sample)));
    }

  private:
    Keys keys_;
    LaneTable tables_[CHANNELS];
};

template <class Reader>
struct Round {
    typename Reader::Group groups[GROUPS] = {};

    __device__ Round(const Reader &reader, uint64_t first, bool is_whole) {
#pragma unroll
        for (int k = 0; k < GROUPS; k++)
            if (is_whole || first + k * WARP < reader.groups)
                groups[k] = reader.load(first, k);
    }
};

// Additions to one address take turns, so neighbouring lanes with the same counter make one.
__device__ inline uint32_t sum_of_neighbours(uint32_t counter, uint32_t amount) {
    const unsigned heads = __ballot_sync(ALL_LANES, counter != from_lane_below(counter, 1));
    const uint32_t sum = warp_scan_within_segments<Sum<uint32_t>>(amount, heads);
    return lane_index() == WARP - 1 || heads >> (lane_index() + 1) & 1 ? sum : 0;
}

template <class Keys, int CHANNELS>
__device__ void merge(const Job &job, const Share &share) {
    const uint32_t bins = job.rules.exact.bins;
    for (uint32_t i = threadIdx.x; i < CHANNELS * share.own_keys; i += THREADS) {
        const uint32_t channel =
                           CHANNELS == 1 ? 0 : (i >= share.own_keys) + (i >= 2 * share.own_keys),
                       key = i - channel * share.own_keys;
        uint64_t sum = share.sum_of_copies(channel, row_for<Keys>(key));
        // Only bytes have many keys in a bin. Theirs fill whole warps, each with one channel.
        constexpr bool JOINS_LANES = sizeof(elem) == 1;
        if (!JOINS_LANES && sum == 0)
            continue;
        const uint32_t bin = Keys::bin(job.rules, share.first_key + key);
        if (JOINS_LANES)
            sum = sum_of_neighbours(bin, sum);
        if (sum && bin < bins)
            atomic_add(job.counts + (share.layer + channel) * bins + bin, sum);
    }
}

template <class Keys, class Reader>
__device__ void count_share(const Job &job, const Share &share) {
    constexpr int CHANNELS = Reader::CHANNELS;
    const Reader reader(job.samples, job.count, share.layer);
    uint64_t first = share.first_piece() * PIECE + lane_index();
    Round<Reader> next(reader, first, false);
    const uint64_t loose = reader.loose();
    const bool has_loose = share.team == 0 && loose < job.count;
    const elem loose_sample = has_loose ? job.samples[loose] : 0;
    Keys::prepare(job.rules, share);
    Meeting cleared = share.clear(job.counts, job.rules.exact.channels, job.rules.exact.bins);
    if (has_loose)
        Counter<Keys, CHANNELS>(job, share, loose % CHANNELS).count(loose_sample);

    // Each round's loads are in flight while the round before is counted.
    const Counter<Keys, CHANNELS> counter(job, share, reader.lanes_first_sample());
    const uint32_t stride = share.piece_stride() * PIECE;
    const auto count_round = [&](bool next_is_whole) {
        const Round<Reader> round = next;
        next = Round<Reader>(reader, first + stride, next_is_whole);
#pragma unroll
        for (int k = 0; k < GROUPS; k++)
            if (next_is_whole || first + k * WARP < reader.groups)
                counter.count(round.groups[k], k);
        first += stride;
    };
#pragma unroll 1
    while (first + stride + PIECE <= reader.groups)
        count_round(true);
#pragma unroll 1
    while (first < reader.groups)
        count_round(false);
    cleared.finish();
    merge<Keys, CHANNELS>(job, share);
    __syncthreads();
}

template <class Keys, class Reader>
__global__ __launch_bounds__(THREADS, 1) void count_samples(const __grid_constant__ Job job) {
    for (uint32_t index = blockIdx.x; index < job.tables.shares(); index += gridDim.x)
        count_share<Keys, Reader>(job, Share(job.tables, index));
}

template <class Sample>
struct SampleSource {
    static constexpr bool ADDS_ONES = true;
    const Sample *samples;
    Rules rules;

    __device__ Sample load(uint32_t i) const { return samples[i]; }
    __device__ Addition addition(uint32_t i, Sample sample) const {
        const uint32_t bin = bin_without_table(rules, sample), bins = rules.exact.bins;
        return {bin < bins ? (rules.exact.channels == 1 ? 0 : i % 3) * bins + bin : UINT32_MAX, 1};
    }
};

template <class Keys>
rungs_status run(const elem *samples, uint64_t pixels, const Rules &rules, uint64_t *counts,
                 cudaStream_t stream) {
    const uint32_t channels = rules.exact.channels;
    const uint64_t count = pixels * channels;
    const uint32_t keys = Keys::keys(rules), results = channels * rules.exact.bins;
    if (is_sparse(count, channels * keys))
        return run_sparsely(SampleSource<elem>{samples, rules}, count, counts, results, stream);
    const Tables tables({keys, channels, Keys::EDGE_BYTES, count, sizeof(elem),
                         PIECE * Vector<elem>::SIZE, results, Keys::are_bins(rules)});
    // Where the table needs several parts anyway, a block takes one channel, and so bins only a
    // third of the samples that it reads.
    if constexpr (sizeof(elem) > 1) {
        if (channels == 3 && tables.least_parts > 1) {
            const Tables apart({keys, 1, Keys::EDGE_BYTES, pixels, 3 * sizeof(elem),
                                PIECE * OneChannel::SIZE, results, false, 3});
            return apart.run(count_samples<Keys, OneChannel>,
                             Job{samples, count, counts, apart, rules}, stream);
        }
    }
    return tables.run(channels == 1 ? count_samples<Keys, AllChannels<1>>
                                    : count_samples<Keys, AllChannels<3>>,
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
    if constexpr (sizeof(Sample) > 1) {
        if (!exact.whole && rules.quick.values > exact.bins) {
            if constexpr (sizeof(Sample) == 2)
                if (ByFraction<Sample>::suits(exact))
                    return run<ByFraction<Sample>>(samples, pixels, rules, counts, stream);
            return run<ByProduct<Sample>>(samples, pixels, rules, counts, stream);
        }
    }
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
