#include "suites/histogram/judge.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "suites/histogram/reference.h"

enum { SAMPLES, COUNTS };

static const rungs_histogram_args *arguments_of(const rungs_case *job) {
    return RUNGS_ARGUMENTS(rungs_histogram_args, &job->call);
}

static reference_bins bins_up_to(const rungs_case *job, double top) {
    rungs_bins bins = arguments_of(job)->bins;
    return reference_bins_for(bins.bins, bins.lo, bins.hi, top);
}

/* A type with few values has each one's bin worked out once. Null for the others. */
static uint32_t *bin_of_every_value(const reference_bins *bins, const rungs_buffer *samples) {
    uint32_t values = samples->type == RUNGS_U8 ? 256 : 65536;
    if (rungs_type_size(samples->type) > 2 || samples->count < values)
        return NULL;
    uint32_t *known = rungs_allocate(values, sizeof *known);
    for (uint32_t value = 0; value < values; value++)
        known[value] = reference_bin(bins, value);
    return known;
}

/* Frees the bins, and returns the number of samples that were dropped. */
static uint64_t count_samples(const rungs_case *job, reference_bins bins, uint64_t *totals) {
    const rungs_buffer *samples = &job->buffers[SAMPLES];
    uint32_t channels = arguments_of(job)->bins.channels,
             *known = bin_of_every_value(&bins, samples);
    uint64_t counters = (uint64_t)channels * bins.count, dropped = 0;
    memset(totals, 0, counters * sizeof *totals);
#pragma omp parallel reduction(+ : dropped) firstprivate(bins) if (job->n > 1 << 22)
    {
        uint64_t *own = rungs_allocate(counters, sizeof *own);
        rungs_type type = samples->type;
        const void *values = samples->values;
#pragma omp for
        for (uint64_t pixel = 0; pixel < job->n; pixel++)
            for (uint32_t channel = 0; channel < channels; channel++) {
                double sample = sample_at(type, values, pixel * channels + channel);
                uint32_t bin = known ? known[(uint32_t)sample] : reference_bin(&bins, sample);
                if (bin < bins.count)
                    own[channel * bins.count + bin]++;
                else
                    dropped++;
            }
#pragma omp critical
        for (uint64_t i = 0; i < counters; i++)
            totals[i] += own[i];
        free(own);
    }
    free(known);
    free(bins.edges);
    return dropped;
}

void solve_histogram(rungs_case *job) {
    const rungs_histogram_args *args = arguments_of(job);
    const rungs_buffer *samples = &job->buffers[SAMPLES];
    const char *range = rungs_parameter_text(job, "range");
    uint64_t dropped = count_samples(job, bins_up_to(job, args->top), job->buffers[COUNTS].values);
    if (dropped)
        rungs_note(job, "%" PRIu64 " of %" PRIu64 " samples dropped: outside %s", dropped,
                   samples->count, range);
    else if (job->file && (rungs_type_size(samples->type) > 2 || strchr(range, '=')))
        rungs_note(job, "%" PRIu32 " bins over %s", args->bins.bins, range);
}

/* The inner edges, as far up (1) or down (-1) as a guest may take them. Floats may round: the plain
 * formula is off by up to six epsilons of the larger end. Integers may not, but a guest may divide
 * a closed range up to `hi` rather than `top`. */
static reference_bins loosest_bins(const rungs_case *job, int way) {
    const rungs_histogram_args *args = arguments_of(job);
    rungs_type type = job->buffers[SAMPLES].type;
    if (!rungs_type_is_float(type))
        return bins_up_to(job, way > 0 ? args->bins.hi : args->top);
    double size = fmax(fabs(args->bins.lo), fabs(args->top));
    double leeway = 8 * (type == RUNGS_F32 ? FLT_EPSILON * fmax(size, FLT_MIN)
                                           : DBL_EPSILON * fmax(size, DBL_MIN));
    reference_bins bins = bins_up_to(job, args->top);
    for (uint32_t k = 1; k < bins.count; k++)
        bins.edges[k] = fmin(fmax(bins.edges[k] + way * leeway, args->bins.lo), args->bins.hi);
    return bins;
}

/* Whether the samples that were found below each edge number between the fewest and the most. */
static bool lies_between(const uint64_t *fewest, const uint64_t *found, const uint64_t *most,
                         uint32_t bins) {
    uint64_t fewest_below = 0, found_below = 0, most_below = 0;
    for (uint32_t bin = 0; bin < bins; bin++) {
        fewest_below += fewest[bin];
        most_below += most[bin];
        if (found[bin] > most_below - found_below || (found_below += found[bin]) < fewest_below)
            return false;
    }
    return true;
}

const char *excuse_histogram(const rungs_case *job, const rungs_buffer *expected,
                             const void *found) {
    uint32_t bins = arguments_of(job)->bins.bins;
    uint64_t *fewest = rungs_allocate(2 * expected->count, sizeof *fewest),
             *most = fewest + expected->count;
    count_samples(job, loosest_bins(job, -1), fewest);
    count_samples(job, loosest_bins(job, 1), most);
    bool allowed = true;
    for (uint64_t first = 0; first < expected->count; first += bins)
        allowed &=
            lies_between(fewest + first, (const uint64_t *)found + first, most + first, bins);
    free(fewest);
    if (!allowed)
        return NULL;
    return rungs_type_is_float(job->buffers[SAMPLES].type)
               ? "puts some samples within rounding of an edge on its other side"
               : "rounds the closed range up by 1, which moves some samples across an edge";
}
