/* The plain histogram loop, over a part of the pixels. */
#ifndef RUNGS_CPU_HISTOGRAM_SERIAL_H
#define RUNGS_CPU_HISTOGRAM_SERIAL_H

#include "core/element.h"

#include "cpu/runtime/span.h"
#include "rungs_plugin.h"
#include "suites/histogram/binning.h"

static inline size_t counters_of(rungs_bins bins) {
    return (size_t)channels_of(bins) * bins.bins;
}

/* The usual case for 8 and 16 bits, in which there is no bin to compute and no sample to drop. */
static inline bool has_a_bin_per_value(const binning *rule) {
    return sizeof(elem) <= 2 && rule->first == 0 && rule->shift == 0 &&
           rule->bins == (sizeof(elem) == 1 ? 256 : 65536);
}

static inline __attribute__((always_inline)) void count_pixels(binning rule, const elem *samples,
                                                               span pixels, uint64_t *counts,
                                                               uint32_t channels,
                                                               bool bin_per_value) {
    for (uint64_t pixel = pixels.begin; pixel < pixels.end; pixel++) {
        for (uint32_t channel = 0; channel < channels; channel++) {
            elem sample = samples[pixel * channels + channel];
            uint32_t bin = bin_per_value ? (uint32_t)sample : bin_of(&rule, sample);
            if (bin_per_value || bin < rule.bins)
                counts[channel * rule.bins + bin]++;
        }
    }
}

/* Adds to `counts`. Each case passes constants, and so gets the loop that one would write for it:
 * the simplest is counts[samples[i]]++. */
static inline void count_serial(const binning *rule, const elem *samples, span pixels,
                                uint64_t *counts) {
    if (rule->channels == 1 && has_a_bin_per_value(rule))
        count_pixels(*rule, samples, pixels, counts, 1, true);
    else if (rule->channels == 1)
        count_pixels(*rule, samples, pixels, counts, 1, false);
    else if (has_a_bin_per_value(rule))
        count_pixels(*rule, samples, pixels, counts, 3, true);
    else
        count_pixels(*rule, samples, pixels, counts, 3, false);
}

#endif
