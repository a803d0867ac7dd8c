#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "core/sizes.h"
#include "suites/histogram/binning.h"
#include "support/alloc.h"

#include "rungs_problem.h"

enum { SAMPLES, COUNTS };

static double sample_at(rungs_type type, const void *values, uint64_t index) {
    switch (type) {
    case RUNGS_U8:
        return ((const uint8_t *)values)[index];
    case RUNGS_U16:
        return ((const uint16_t *)values)[index];
    case RUNGS_I32:
        return ((const int32_t *)values)[index];
    case RUNGS_F32:
        return ((const float *)values)[index];
    default:
        return ((const double *)values)[index];
    }
}

static void range_of_file(const rungs_array *file, rungs_bins *bins) {
    double least = INFINITY, most = -INFINITY;
    for (uint64_t i = 0; i < file->count; i++) {
        double sample = sample_at(file->type, file->values, i);
        if (isfinite(sample)) {
            least = sample < least ? sample : least;
            most = sample > most ? sample : most;
        }
    }
    if (least > most)
        least = most = 0;
    bins->lo = least;
    bins->hi = rungs_type_is_float(file->type) ? nextafter(most, INFINITY) : most + 1;
}

static bool read_range(rungs_case *job, rungs_bins *bins) {
    return rungs_range_parameter(job, "range", &bins->lo, &bins->hi) &&
           (binning_is_valid(*bins, rungs_type_is_float(job->samples.type)) ||
            rungs_refuse("--range %s: for %s samples the ends are whole numbers within +-2^46; "
                         "for fractions add --type f64",
                         rungs_parameter_text(job, "range"), rungs_type_name(job->samples.type)));
}

static bool settle(rungs_case *job) {
    rungs_type type = job->samples.type;
    uint64_t count = type == RUNGS_U16 ? 65536 : 256;
    if (*rungs_parameter_text(job, "bins") &&
        !rungs_count_parameter(job, "bins", 1, RUNGS_MAX_BINS, &count))
        return false;
    rungs_bins bins = {(uint32_t)count, (uint32_t)job->samples.channels};
    if (*rungs_parameter_text(job, "range")) {
        if (!read_range(job, &bins))
            return false;
        job->samples.has_range = true;
        job->samples.lo = bins.lo;
        job->samples.hi = bins.hi;
    } else if (job->file && rungs_type_size(type) > 2) {
        range_of_file(job->file, &bins);
    } else {
        rungs_generated_range(job->file ? "uniform" : job->data, type, &bins.lo, &bins.hi);
    }
    rungs_set_parameter(job, "bins", "%" PRIu32, bins.bins);
    rungs_set_range_parameter(job, "range", bins.lo, bins.hi);

    rungs_histogram_args *args = RUNGS_CASE_ARGUMENTS(rungs_histogram_args, job);
    *args = (rungs_histogram_args){.pixels = job->n, .bins = bins};
    rungs_input(job, "samples", &args->samples, type, job->n * bins.channels);
    rungs_output(job, "counts", &args->counts, RUNGS_U64, count * bins.channels)->counted = false;
    return true;
}

/* The definition, by division; it shares none of the rungs' shortcuts. */
static uint32_t reference_bin(rungs_bins bins, bool is_float, double sample) {
    if (!(sample >= bins.lo && sample < bins.hi))
        return bins.bins;
    if (!is_float)
        return (uint32_t)((uint64_t)(sample - bins.lo) * bins.bins / (uint64_t)(bins.hi - bins.lo));
    double top = fmin(bins.hi, DBL_MAX);
    double scale = top - bins.lo > DBL_MAX / RUNGS_MAX_BINS ? 0x1p-18 : 1;
    double above = sample * scale - bins.lo * scale;
    double place = above > 0 ? above * bins.bins / (top * scale - bins.lo * scale) : 0;
    return place < bins.bins ? (uint32_t)place : bins.bins - 1;
}

/* A type with few values has each one's bin worked out once. Null for the others. */
static uint32_t *bin_of_every_value(rungs_bins bins, const rungs_buffer *samples) {
    uint32_t values = samples->type == RUNGS_U8 ? 256 : 65536;
    if (rungs_type_size(samples->type) > 2 || samples->count < values)
        return NULL;
    uint32_t *known = must_calloc(values, sizeof *known);
    for (uint32_t value = 0; value < values; value++)
        known[value] = reference_bin(bins, false, value);
    return known;
}

static void solve(rungs_case *job) {
    const rungs_buffer *samples = &job->buffers[SAMPLES], *output = &job->buffers[COUNTS];
    rungs_bins bins = RUNGS_ARGUMENTS(rungs_histogram_args, &job->call)->bins;
    bool is_float = rungs_type_is_float(samples->type);
    uint32_t *known = bin_of_every_value(bins, samples);
    uint64_t *totals = output->values, dropped = 0;
    memset(totals, 0, output->count * sizeof *totals);
#pragma omp parallel reduction(+ : dropped) if (job->n > 1 << 22)
    {
        uint64_t *own = must_calloc(output->count, sizeof *own);
#pragma omp for
        for (uint64_t pixel = 0; pixel < job->n; pixel++)
            for (uint32_t channel = 0; channel < bins.channels; channel++) {
                double sample =
                    sample_at(samples->type, samples->values, pixel * bins.channels + channel);
                uint32_t bin =
                    known ? known[(uint32_t)sample] : reference_bin(bins, is_float, sample);
                if (bin < bins.bins)
                    own[channel * bins.bins + bin]++;
                else
                    dropped++;
            }
#pragma omp critical
        for (uint64_t i = 0; i < output->count; i++)
            totals[i] += own[i];
        free(own);
    }
    free(known);
    if (dropped)
        rungs_note(job, "%" PRIu64 " of %" PRIu64 " samples dropped: outside %s", dropped,
                   samples->count, rungs_parameter_text(job, "range"));
    else if (job->file && rungs_type_size(samples->type) > 2)
        rungs_note(job, "%" PRIu32 " bins over %s", bins.bins, rungs_parameter_text(job, "range"));
}

static rungs_answer present(const rungs_case *job) {
    rungs_bins bins = RUNGS_ARGUMENTS(rungs_histogram_args, &job->call)->bins;
    const uint64_t *totals = job->buffers[COUNTS].values;
    rungs_answer result = {.rows = bins.bins, .column_count = 1, .picture = RUNGS_BARS};
    result.columns[0] = (rungs_column){RUNGS_U64};
    for (uint32_t channel = 0; channel < bins.channels; channel++)
        result.columns[result.column_count++] =
            (rungs_column){RUNGS_U64, totals + channel * bins.bins, 1};
    return result;
}

#define SKEWS "--data uniform,zipf,constant"
#define FULL_HD "--data image --channels 3 --size 2073600"
#define GPU_TOP "--rung gpu/tuned,gpu/cub,gpu/ceiling"

/* clang-format off */
static const rungs_problem histogram = {
    .name = "histogram",
    .order = 30,
    .summary = "how many samples fall in each bin, for one channel or interleaved RGB",
    .counted = "bytes in",
    .parameters = {
        {"type", "the sample type", NULL, "u8,u16,i32,f32,f64"},
        {"bins", "1 to 65,536 bins; by default 65,536 for u16, else 256"},
        {"range", "lo:hi, half-open; by default it holds every finite sample"},
        {"channels", "interleaved channels; by default an image's own, else 1", NULL, "1,3"}},
    .dataset = {RUNGS_U8, RUNGS_TYPE_BIT(RUNGS_U16) | RUNGS_TYPE_BIT(RUNGS_I32) |
                          RUNGS_TYPE_BIT(RUNGS_F32) | RUNGS_TYPE_BIT(RUNGS_F64)},
    .settle = settle,
    .solve = solve,
    .present = present,
    .presets = {
        .usual = {SKEWS " --size " USUAL_SIZES, FULL_HD},
        .quick = {"--size 2^10,2^13,2^16,2^19", SKEWS " --size 2^19"},
        .full = {
            "--size 2^10,2^12,2^14,2^16,2^18,2^20,2^22,2^24,2^16-3,2^20-3",
            "--size 2^26,2^28,2^30 --rung gpu/shared,gpu/work-efficient," TOP_RUNGS,
            SKEWS " --type u16 --bins 16,256,4096,65536 --size 2^22",
            SKEWS " --size 2^22", FULL_HD,
            "--size 2^22 --block all --threads all",
            "--size " FULL_SIZES " --scope end-to-end --rung */tuned,gpu/cub"},
        .headline = {
            SKEWS " --size 2^30 --rung " TOP_RUNGS ",cpu/openmp",
            "--channels 3 --size 2^28 " GPU_TOP,
            FULL_HD " " GPU_TOP,
            "--type u16 --bins 4096 --range 0:4096 --size 2^28 " GPU_TOP,
            "--type u16 --size 2^28 " GPU_TOP},
        .demo = {"--data uniform --size 2^24"},
        .check = {
            "--channels 1,3 --size " EDGE_SIZES,
            SKEWS " --type u8,u16,i32,f32,f64 --channels 1,3 --bins 16,1000 --size 0,33,10007",
            "--data ramp:11 --type u8,u16 --bins 7 --range 0:12 --size 12",
            "--data ramp:65535 --type u16 --size 65536",
            "--data compressible:0 --type u8,u16 --bins 1,7,300 --range 10:200,-40:70000 --size 10007 " USUAL_KNOBS,
            "--data narrow,extremes --type i32 --bins 7,65536 --range -50:70,-1e12:1e12 --size 10007 " USUAL_KNOBS,
            "--data small,extremes --type f32,f64 --bins 3,256 --range -1:3,-1e308:1e308 --size 10007 " USUAL_KNOBS,
            "--type u16 --bins 4096 --range 0:4096 --channels 1,3 --size 300007",
            "--data uniform,constant --type u16,f32 --bins 65536 --channels 1,3 --size 300007 " USUAL_KNOBS,
            "--type u8,u16,f64 --bins 256 --channels 1,3 --size 1,33,10007 --offset 1 " USUAL_KNOBS,
            FULL_HD " --repeat 3 " USUAL_KNOBS,
            "--data zipf --type u8,u16 --channels 1,3 --size 2^24+5 --rung */tuned " USUAL_KNOBS},
        .check_quick = {
            "--channels 1,3 --size " FEW_EDGE_SIZES,
            "--data zipf --type u8,u16,i32,f32,f64 --bins 7,65536 --size 10007 --offset 0,1 " USUAL_KNOBS,
            "--data compressible:0 --range 10:200 --size 10007 --repeat 3 " USUAL_KNOBS},
        /* Four billion atomic additions to one counter would take minutes. */
        .check_large = {
            "--data constant --size 2^31,2^32+1 --rung *,!cpu/atomic " USUAL_KNOBS},
        .apply = {"--size 2^16"},
        .survey = {"--type u8,u16,i32,f32,f64 --channels 1,3 --bins 1..65536",
                   "--type u8,u16,i32,f32,f64 --channels 1,3 --bins 1..65536 --range 0:256,10:200,-50:70000,0.7:1.6,-1e9:1e9"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(histogram)
