#include <inttypes.h>
#include <math.h>

#include "core/sizes.h"
#include "suites/histogram/binning.h"
#include "suites/histogram/judge.h"

enum { SAMPLES, COUNTS };

static rungs_range range_of_file(const rungs_array *file) {
    double least = INFINITY, most = -INFINITY;
    for (uint64_t i = 0; i < file->count; i++) {
        double sample = sample_at(file->type, file->values, i);
        if (isfinite(sample)) {
            least = sample < least ? sample : least;
            most = sample > most ? sample : most;
        }
    }
    return least <= most ? (rungs_range){least, most, true} : (rungs_range){0, 0, true};
}

/* Pixels have the range of their type. So have a table's small whole numbers, while each value has
 * a bin of its own. */
static rungs_range usual_range(const rungs_case *job, uint32_t bins) {
    rungs_range usual = {0};
    size_t size = rungs_type_size(job->samples.type);
    if (job->file && (size > 2 || (job->type_is_inferred && bins != 1U << 8 * size)))
        return range_of_file(job->file);
    rungs_generated_range(job->file ? "uniform" : job->data, job->samples.type, &usual.lo,
                          &usual.hi);
    return usual;
}

/* Rungs get every range as a half-open one, and its top beside it. */
static bool settle_range(rungs_case *job, rungs_histogram_args *args) {
    bool is_float = rungs_type_is_float(job->samples.type);
    bool given = *rungs_parameter_text(job, "range");
    rungs_range usual = given && job->file ? (rungs_range){0} : usual_range(job, args->bins.bins),
                used = usual;
    if (given && !rungs_range_parameter(job, "range", &used))
        return false;
    args->bins.lo = used.lo;
    args->bins.hi = !used.closed ? used.hi : is_float ? nextafter(used.hi, INFINITY) : used.hi + 1;
    args->top = used.lo < used.hi ? used.hi : args->bins.hi;
    if (!binning_is_valid(args->bins, is_float))
        return rungs_refuse("--range %s: for %s samples the ends are whole numbers within +-2^46; "
                            "for fractions add --type f64",
                            rungs_parameter_text(job, "range"), rungs_type_name(job->samples.type));
    rungs_set_range_parameter(job, "range", used);
    /* Naming the usual range, as a row of results does, must not change the data. */
    job->samples.has_range = used.lo != usual.lo || args->bins.hi != usual.hi;
    job->samples.lo = used.lo;
    job->samples.hi = is_float ? used.hi : args->bins.hi;
    return true;
}

static bool settle(rungs_case *job) {
    rungs_type type = job->samples.type;
    uint64_t count = type == RUNGS_U16 ? 65536 : 256, channels = (uint64_t)job->samples.channels;
    if (*rungs_parameter_text(job, "bins") &&
        !rungs_count_parameter(job, "bins", 1, RUNGS_MAX_BINS, &count))
        return false;
    rungs_set_parameter(job, "bins", "%" PRIu64, count);
    rungs_histogram_args *args = RUNGS_CASE_ARGUMENTS(rungs_histogram_args, job);
    *args = (rungs_histogram_args){.pixels = job->n, .bins = {(uint32_t)count, (uint32_t)channels}};
    if (!settle_range(job, args))
        return false;
    rungs_input(job, "samples", &args->samples, type, job->n * channels);
    rungs_output(job, "counts", &args->counts, RUNGS_U64, count * channels)->counted = false;
    return true;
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
        {"range", "lo:hi, or lo:=hi to include hi; by default it holds every finite sample"},
        {"channels", "interleaved channels; by default an image's own, else 1", NULL, "1,3"}},
    .dataset = {RUNGS_U8, RUNGS_TYPE_BIT(RUNGS_U16) | RUNGS_TYPE_BIT(RUNGS_I32) |
                          RUNGS_TYPE_BIT(RUNGS_F32) | RUNGS_TYPE_BIT(RUNGS_F64)},
    .settle = settle,
    .solve = solve_histogram,
    .present = present,
    .excuse = excuse_histogram,
    .presets = {
        .usual = {SKEWS " --size " USUAL_SIZES, FULL_HD},
        .quick = {"--size 2^10,2^13,2^16,2^19", SKEWS " --size 2^19"},
        .full = {
            "--size 2^10,2^12,2^14,2^16,2^18,2^20,2^22,2^24," AWKWARD_SIZES,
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
            "--type f32 --bins 100 --data uniform,zipf --size 2^28 " GPU_TOP,
            "--type i32 --bins 100 --size 2^28 " GPU_TOP,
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
            /* These put many samples on an edge, or within rounding of one. */
            "--data small,zipf --type f32,f64 --bins 9,256,65536 --range 0.7:1.6,1:=3 --size 10007 " USUAL_KNOBS,
            "--data extremes,zipf --type f32,f64 --bins 10,4096 --range -1:=1,-1e-44:1e-44,1e-30:2 --size 10007 " USUAL_KNOBS,
            "--data uniform --type f32,f64 --bins 1000 --range 1000:=1000.0000000001,1000:1000.01 --size 10007 " USUAL_KNOBS,
            "--data uniform --type u8,u16,i32 --bins 7,190,1000 --range 10:=200,-5:=5e9 --size 10007 " USUAL_KNOBS,
            "--data zipf --type f32,f64 --bins 128,40960 --range -0.3:=1.1 --channels 1,3 --size 2^21+5 --offset 1 --rung */tuned " USUAL_KNOBS,
            "--data zipf,constant --type u16,i32,f32 --bins 20000 --channels 1,3 --size 4099,100003,500009 --rung */tuned " USUAL_KNOBS,
            "--data compressible:0,extremes --type u16,i32,f32,f64 --bins 30000,60000 --range 0:65536,-7:65000,9:=65535 --channels 3 --size 2^20+131 --offset 1 --rung */tuned " USUAL_KNOBS,
            "--data small,ramp:120 --type f32,i32 --bins 10,25,300 --range 0:100,-3:=97 --channels 1,3 --size 100003 --rung */tuned " USUAL_KNOBS,
            "--type u16 --bins 4096 --range 0:4096 --channels 1,3 --size 300007",
            "--data uniform,constant --type u16,f32 --bins 65536 --channels 1,3 --size 300007 " USUAL_KNOBS,
            "--type u8,u16,f64 --bins 256 --channels 1,3 --size 1,33,10007 --offset 1 " USUAL_KNOBS,
            FULL_HD " --repeat 3 " USUAL_KNOBS,
            "--data zipf --type u8,u16 --channels 1,3 --size 2^24+5 --rung */tuned " USUAL_KNOBS},
        .check_quick = {
            "--channels 1,3 --size " FEW_EDGE_SIZES,
            "--data zipf --type u8,u16,i32,f32,f64 --bins 7,65536 --size 10007 --offset 0,1 " USUAL_KNOBS,
            "--data small --type f32,f64 --bins 9,256 --range 0.7:1.6,1:=3 --size 10007 " USUAL_KNOBS,
            "--data compressible:0 --range 10:200 --size 10007 --repeat 3 " USUAL_KNOBS},
        /* Four billion atomic additions to one counter would take minutes. */
        .check_large = {
            "--data constant --size 2^31,2^32+1 --rung *,!cpu/atomic " USUAL_KNOBS},
        .apply = {"--size 2^16"},
        .survey = {"--type u8,u16,i32,f32,f64 --channels 1,3 --bins 1..65536",
                   "--type u8,u16,i32,f32,f64 --channels 1,3 --bins 1..65536 --range 0:256,10:200,-50:70000,0:=1000,0.7:1.6,-1e9:1e9"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(histogram)
