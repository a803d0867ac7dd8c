// Baseline: cub::DeviceHistogram, with 32-bit counters wherever they suffice. Widening them to the
// problem's 64 bits is not timed.
#include <cub/device/device_histogram.cuh>
#include <thrust/iterator/transform_iterator.h>

#include "gpu/baselines/cub.cuh"
#include "gpu/histogram/samples.cuh"
#include "suites/histogram/shortcuts.h"

namespace {

// Each further instantiation costs seconds of every build, so only bytes get 64-bit counters.
using WideCounter = std::conditional_t<sizeof(elem) == 1, unsigned long long, uint32_t>;

bool needs_wide_counters(const rungs_call *call) {
    return call->histogram.pixels > UINT32_MAX;
}

// The narrow counters come first in the scratch, and CUB has the rest.
size_t narrow_bytes(const rungs_call *call) {
    return Scratch::bytes_for<uint32_t>(Samples(call->histogram).counters);
}

uint32_t *narrow_counters(const rungs_call *call) {
    return Scratch(call->scratch).take<uint32_t>(0);
}

template <class T, int SIZE>
struct PerChannel {
#if CUB_VERSION >= 300000
    cuda::std::array<T, SIZE> of;
#else
    T of[SIZE];
#endif
};

template <int CHANNELS, class Iterator, class Counter, class Bound>
cudaError_t count_channels(void *scratch, size_t &bytes, const rungs_call *call, Iterator samples,
                           Counter *counts, Bound lo, Bound hi) {
    const int bins = static_cast<int>(call->histogram.bins.bins);
    PerChannel<Counter *, CHANNELS> tables;
    PerChannel<int, CHANNELS> levels;
    PerChannel<Bound, CHANNELS> lower, upper;
    for (int channel = 0; channel < CHANNELS; channel++) {
        tables.of[channel] = counts + channel * bins;
        levels.of[channel] = bins + 1;
        lower.of[channel] = lo;
        upper.of[channel] = hi;
    }
    // CUB itself drops to 32-bit offsets where they suffice.
    return cub::DeviceHistogram::MultiHistogramEven<CHANNELS, CHANNELS>(
        scratch, bytes, samples, tables.of, levels.of, lower.of, upper.of,
        static_cast<int64_t>(call->histogram.pixels), call->stream);
}

template <class... Arguments>
cudaError_t count_samples(void *scratch, size_t &bytes, const rungs_call *call,
                          Arguments... arguments) {
    return call->histogram.bins.channels == 1
               ? count_channels<1>(scratch, bytes, call, arguments...)
               : count_channels<3>(scratch, bytes, call, arguments...);
}

#if ELEM_IS_FLOAT
// CUB multiplies by a rounded reciprocal. That may move a sample across an inner edge, which a
// baseline is allowed; but it may also overflow, or lift the greatest sample past the last bin.
template <class Level>
bool keeps_every_sample(const binning &rule, Level lo, Level hi) {
    const Level per_unit = rule.bins / (hi - lo);
    const Level greatest = std::nextafter(rounded_up(rule.hi), -elem{INFINITY});
    return std::isnormal(per_unit) && (greatest - lo) * per_unit < rule.bins;
}

struct BinOf {
    binning rule;
    __host__ __device__ float operator()(elem sample) const { return bin_of(&rule, sample); }
};

// With levels of the samples' own type if they will do, else doubles, else the bins themselves.
cudaError_t count(void *scratch, size_t &bytes, const rungs_call *call) {
    const Samples samples(call->histogram);
    const binning &rule = samples.rule;
    uint32_t *counters = narrow_counters(call);
    if (keeps_every_sample(rule, rounded_up(rule.lo), rounded_up(rule.hi)))
        return count_samples(scratch, bytes, call, samples.values, counters, rounded_up(rule.lo),
                             rounded_up(rule.hi));
    if (keeps_every_sample(rule, rule.lo, rule.hi))
        return count_samples(scratch, bytes, call, samples.values, counters, rule.lo, rule.hi);
    return count_samples(scratch, bytes, call,
                         thrust::make_transform_iterator(samples.values, BinOf{rule}), counters,
                         0.0F, static_cast<float>(rule.bins));
}
#else
using IntegerLevel = std::conditional_t<sizeof(elem) == 4, int64_t, int>;

cudaError_t count(void *scratch, size_t &bytes, const rungs_call *call) {
    const rungs_histogram_args &args = call->histogram;
    const auto *samples = static_cast<const elem *>(args.samples);
    const auto lo = static_cast<IntegerLevel>(args.bins.lo),
               hi = static_cast<IntegerLevel>(args.bins.hi);
    if (needs_wide_counters(call))
        return count_samples(scratch, bytes, call, samples,
                             reinterpret_cast<WideCounter *>(args.counts), lo, hi);
    return count_samples(scratch, bytes, call, samples, narrow_counters(call), lo, hi);
}
#endif

const char *refuses(const rungs_call *call) {
    const rungs_bins &bins = call->histogram.bins;
    if (sizeof(elem) < 4 && (bins.lo < INT_MIN / 2 || bins.hi > INT_MAX / 2))
        return "this CUB call is built for ranges within +-2^30";
    return needs_wide_counters(call) && sizeof(WideCounter) < sizeof(uint64_t)
               ? "this CUB call is built for fewer than 2^32 pixels"
               : nullptr;
}

size_t scratch_bytes(const rungs_call *call) {
    return narrow_bytes(call) + cub_scratch_bytes<count>(call);
}

rungs_status run(const rungs_call *call) {
    size_t bytes = call->scratch_bytes - narrow_bytes(call);
    return status_of(count(static_cast<char *>(call->scratch) + narrow_bytes(call), bytes, call));
}

__global__ void widen_counters(const uint32_t *narrow, uint32_t counters, uint64_t *counts) {
    if (thread_index() < counters)
        counts[thread_index()] = narrow[thread_index()];
}

rungs_status translate(const rungs_call *call) {
    const uint32_t counters = Samples(call->histogram).counters;
    if (!needs_wide_counters(call))
        widen_counters<<<blocks_for(counters, 256), 256, 0, call->stream>>>(
            narrow_counters(call), counters, call->histogram.counts);
    return launch_status();
}

const rungs_rung rung = {
    .problem = "histogram",
    .name = "gpu/cub",
    .variant = RUNGS_VARIANT,
    .idea = "CUB's private tables: in shared memory up to 256 bins, and in global memory above.",
    .work = "O(n + blocks * bins)",
    .depth = "O(n / threads + blocks)",
    .flags = RUNGS_BASELINE,
    .refuses = refuses,
    .scratch_bytes = scratch_bytes,
    .run = run,
    .translate = translate,
};
RUNGS_REGISTER(rung)

} // namespace
