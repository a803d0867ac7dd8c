/* Compute the bins of a batch of samples in vectors (bins.h), then count them one by one.
 *
 * Work n, depth n. Two lanes may hold the same bin, so the increments cannot be a vector operation,
 * and they limit it. The gain is large where a bin takes arithmetic, as for floats, and nil where
 * the sample is its own bin. */
#include "cpu/histogram/avx2.h"

static inline void count_bins(const uint32_t *bins, size_t count, uint32_t channels,
                              uint32_t bin_count, uint64_t *counts) {
    for (size_t i = 0; i + channels <= count; i += channels)
        for (uint32_t channel = 0; channel < channels; channel++)
            if (bins[i + channel] < bin_count)
                counts[channel * bin_count + bins[i + channel]]++;
}

SIMD void TYPED(histogram_avx2)(const rungs_histogram_args *args, span pixels, uint64_t *counts) {
    const elem *samples = args->samples;
    binning rule = binning_for(args->bins, ELEM_IS_FLOAT);
    memset(counts, 0, counters_of(args->bins) * sizeof *counts);
    if (has_a_bin_per_value(&rule)) {
        count_serial(&rule, samples, pixels, counts);
        return;
    }
    uint64_t end = pixels.end * rule.channels;
    uint32_t bins[BIN_BATCH] = {0};
    for (uint64_t i = pixels.begin * rule.channels; i < end; i += BIN_BATCH) {
        size_t count = min_u64(BIN_BATCH, end - i);
        bins_of(&rule, samples + i, count, bins);
        if (rule.channels == 1)
            count_bins(bins, count, 1, rule.bins, counts);
        else
            count_bins(bins, count, 3, rule.bins, counts);
    }
}

static rungs_status run(const rungs_call *call) {
    const rungs_histogram_args *args = &call->histogram;
    TYPED(histogram_avx2)(args, (span){0, args->pixels}, args->counts);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/avx2",
    .variant = RUNGS_VARIANT,
    .idea = "Compute bins a vector at a time, then add to their counters one by one.",
    .work = "n",
    .depth = "n",
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
