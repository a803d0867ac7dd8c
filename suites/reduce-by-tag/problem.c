#include <inttypes.h>

#include "core/portable.h"
#include "model/problem.h"
#include "suites/sizes.h"

enum { PAIRS, TAGS, VALUES, SUMS };
enum { USUAL_BINS = 256 };

/* One more than the file's largest tag. */
static bool bins_of_file(const bench_case *job, uint64_t *bins, failure *why) {
    const uint32_t *pairs = job->file->data.values;
    *bins = 1;
    for (uint64_t i = 0; i < job->file->data.count / 2; i++) {
        if (pairs[2 * i] > UINT16_MAX)
            return fail(why, "%s: pair %" PRIu64 " has the tag %" PRIu32 ", and tags end at %d",
                        job->data, i + 1, pairs[2 * i], UINT16_MAX);
        *bins = max_u64(*bins, pairs[2 * i] + 1);
    }
    return true;
}

static bool settle(bench_case *job, failure *why) {
    uint64_t n = job->n, bins = USUAL_BINS;
    if (job->file && !bins_of_file(job, &bins, why))
        return false;
    if (*parameter_of(job, "bins") && !count_parameter(job, "bins", 1, RUNGS_MAX_BINS, &bins, why))
        return false;
    set_parameter(job, "bins", "%" PRIu64, bins);
    job->call.reduce_by_tag = (rungs_reduce_by_tag_args){.n = n, .bins = (uint32_t)bins};
    buffer *all = job->buffers;
    all[PAIRS] = (buffer){"pairs", BUFFER_PRIVATE, 0, RUNGS_U32, 2, job->file ? 2 * n : 0};
    all[TAGS] = (buffer){"tags", BUFFER_INPUT, ARGUMENT(reduce_by_tag.tags), RUNGS_U16, 1, n, true};
    all[VALUES] =
        (buffer){"values", BUFFER_INPUT, ARGUMENT(reduce_by_tag.values), RUNGS_U32, 1, n, true};
    all[SUMS] = (buffer){"sums", BUFFER_OUTPUT, ARGUMENT(reduce_by_tag.sums), RUNGS_U64, 1, bins};
    return true;
}

static void split_pairs(const bench_case *job, uint16_t *tags, uint32_t *values) {
    const uint32_t *pairs = job->buffers[PAIRS].values;
    for (uint64_t i = 0; i < job->n; i++) {
        tags[i] = (uint16_t)pairs[2 * i];
        values[i] = pairs[2 * i + 1];
    }
}

/* The generator shapes the tags. The values use all 32 bits, so that a lost carry shows. */
static void generate_pairs(const bench_case *job, uint16_t *tags, uint32_t *values) {
    rungs_samples over_the_bins = {RUNGS_U16, 1, true, 0, job->call.reduce_by_tag.bins};
    rungs_generate(job->data, job->seed, &over_the_bins, tags, job->n);
    rungs_generate("uniform", ~job->seed, &(rungs_samples){RUNGS_U32, 1}, values, job->n);
}

static void solve(bench_case *job) {
    uint16_t *tags = job->buffers[TAGS].values;
    uint32_t *values = job->buffers[VALUES].values, bins = job->call.reduce_by_tag.bins;
    uint64_t *sums = job->buffers[SUMS].values, dropped = 0;
    (job->file ? split_pairs : generate_pairs)(job, tags, values);
    memset(sums, 0, bins * sizeof *sums);
    for (uint64_t i = 0; i < job->n; i++) {
        if (tags[i] < bins)
            sums[tags[i]] += values[i];
        else
            dropped++;
    }
    if (dropped)
        add_note(job,
                 "%" PRIu64 " of %" PRIu64 " pairs dropped: their tags are %" PRIu32 " or more",
                 dropped, job->n, bins);
}

static answer present(const bench_case *job) {
    const buffer *sums = &job->buffers[SUMS];
    return (answer){.rows = sums->count,
                    .column_count = 2,
                    .columns = {{RUNGS_U64}, {RUNGS_U64, sums->values, 1}},
                    .picture = RUNGS_BARS};
}

#define SKEWS "--data uniform,zipf,constant"
/* This generator ignores the bins, so most of its pairs are dropped. */
#define ANY_TAGS "--data compressible:0"

/* clang-format off */
static const problem reduce_by_tag = {
    .name = "reduce-by-tag",
    .order = 70,
    .summary = "the sum of the values that carry each tag; a table gives --column TAG,VALUE",
    .counted = "bytes in",
    .parameters = {{"bins", "1 to 65,536 tags; by default all of a file's, else 256"}},
    .input = {RUNGS_TYPE_BIT(RUNGS_U32), RUNGS_U32, 2},
    .presets = {
        [PRESET_USUAL] = LINES(SKEWS " --size " USUAL_SIZES),
        [PRESET_QUICK] = LINES("--size " QUICK_SIZES, SKEWS " --size 2^19"),
        [PRESET_FULL] = LINES(
            "--size " FULL_SIZES "," AWKWARD_SIZES,
            SKEWS " --bins 16,256,4096,65536 --size 2^22",
            "--size 2^24 --block all --items all --threads all",
            "--size " USUAL_SIZES " --scope end-to-end --rung */tuned"),
        [PRESET_HEADLINE] = LINES(
            "--bins 256 --size 2^26 --rung gpu/tuned,gpu/thrust-cached,gpu/ceiling"),
        [PRESET_DEMO] = LINES("--size 2^24"),
        [PRESET_CHECK] = LINES(
            "--size " EDGE_SIZES,
            SKEWS " --bins 1,7,1000,4096,20000,65536 --size 0,33,70001",
            "--data ramp:65535 --bins 65536 --size 65536",
            ANY_TAGS " --bins 1,300,40000,65535 --size 300007",
            "--bins 256,65536 --size 1,33,10007,300007 --offset 1,3 " USUAL_KNOBS,
            "--data zipf --size 2^20+3 --repeat 3 " USUAL_KNOBS,
            SKEWS " --bins 256,65536 --size 2^23+5 --rung */tuned " USUAL_KNOBS),
        [PRESET_CHECK_QUICK] = LINES(
            "--size " FEW_EDGE_SIZES,
            "--data zipf --bins 7,4096,65536 --size 10007 --offset 0,1 " USUAL_KNOBS,
            ANY_TAGS " --bins 300 --size 10007 --repeat 3 " USUAL_KNOBS),
        [PRESET_CHECK_LARGE] = LINES("--size 2^31,2^32+1 --rung */tuned " USUAL_KNOBS),
        [PRESET_APPLY] = LINES("--size 2^16"),
    },
    .settle = settle,
    .solve = solve,
    .present = present,
};
/* clang-format on */
REGISTER_PROBLEM(reduce_by_tag)
