/* The bins of many samples at once, with exactly the answers of bin_of. A sample that is dropped
 * gets the bin after the last. */
#ifndef RUNGS_CPU_HISTOGRAM_BINS_H
#define RUNGS_CPU_HISTOGRAM_BINS_H

#include "core/element.h"

/* Samples to a call: whole pixels and whole vectors, and few enough to stay in the L1 cache. */
enum { BIN_BATCH = 384 };

/* Each defines a `binner`, binner_for and bins_of. */
#if ELEM_IS_FLOAT
#include "cpu/histogram/real_bins.h"
#else
#include "cpu/histogram/integer_bins.h"
#endif

SIMD_INLINE void add_bins(const uint32_t *bins, size_t count, uint32_t channels, uint32_t bin_count,
                          uint64_t *counts) {
#pragma GCC unroll 8
    for (size_t i = 0; i + channels <= count; i += channels)
        for (uint32_t channel = 0; channel < channels; channel++)
            if (bins[i + channel] < bin_count)
                counts[channel * bin_count + bins[i + channel]]++;
}

/* Adds to `counts`, as count_serial does. */
SIMD_INLINE void count_in_batches(const binner *how, const elem *samples, span pixels,
                                  uint64_t *counts) {
    const binning *rule = &how->rule;
    if (has_a_bin_per_value(rule)) {
        count_serial(rule, samples, pixels, counts);
        return;
    }
    uint64_t end = pixels.end * rule->channels;
    uint32_t bins[BIN_BATCH] = {0};
    for (uint64_t i = pixels.begin * rule->channels; i < end; i += BIN_BATCH) {
        size_t count = min_u64(BIN_BATCH, end - i);
        bins_of(how, samples + i, count, bins);
        if (rule->channels == 1)
            add_bins(bins, count, 1, rule->bins, counts);
        else
            add_bins(bins, count, 3, rule->bins, counts);
    }
}

#endif
