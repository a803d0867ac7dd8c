/* The definition of a sample's bin, which shares no code with the rungs. They work each edge out.
 * This searches the doubles for it, with a test in long arithmetic. */
#ifndef RUNGS_HISTOGRAM_REFERENCE_H
#define RUNGS_HISTOGRAM_REFERENCE_H

#include <stdint.h>

/* Bin k takes the samples from edges[k] up to edges[k + 1]. */
typedef struct reference_bins {
    uint32_t count;
    double *edges; /* for the caller to free */
    double per_unit;
} reference_bins;

/* The arguments are those of rungs_histogram_args. */
reference_bins reference_bins_for(uint32_t count, double lo, double hi, double top);

/* For a sample between the first edge and the last. */
uint32_t reference_search(const reference_bins *bins, double sample);

/* `count` for a sample that is dropped. A guess saves most searches. */
static inline uint32_t reference_bin(const reference_bins *bins, double sample) {
    const double *edges = bins->edges;
    if (!(sample >= edges[0] && sample < edges[bins->count]))
        return bins->count;
    double guess = (sample - edges[0]) * bins->per_unit;
    uint32_t bin = guess < bins->count ? (uint32_t)guess : 0;
    return sample >= edges[bin] && sample < edges[bin + 1] ? bin : reference_search(bins, sample);
}

#endif
