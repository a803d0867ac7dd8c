#include <inttypes.h>

#include "core/portable.h"
#include "core/sizes.h"
#include "rungs_problem.h"

enum { USUAL_BINS = 256 };

/* One more than the file's largest tag. */
static bool bins_of_file(const rungs_case *job, uint64_t *bins) {
    const uint32_t *pairs = job->file->values;
    *bins = 1;
    for (uint64_t i = 0; i < job->file->count / 2; i++) {
        if (pairs[2 * i] > UINT16_MAX)
            return rungs_refuse("%s: pair %" PRIu64 " has the tag %" PRIu32 ", and tags end at %d",
                                job->data, i + 1, pairs[2 * i], UINT16_MAX);
        *bins = max_u64(*bins, pairs[2 * i] + 1);
    }
    return true;
}

static bool settle(rungs_case *job) {
    uint64_t n = job->n, bins = USUAL_BINS;
    if (job->file && !bins_of_file(job, &bins))
        return false;
    if (*rungs_parameter_text(job, "bins") &&
        !rungs_count_parameter(job, "bins", 1, RUNGS_MAX_BINS, &bins))
        return false;
    rungs_set_parameter(job, "bins", "%" PRIu64, bins);
    rungs_reduce_by_tag_args *args = RUNGS_CASE_ARGUMENTS(rungs_reduce_by_tag_args, job);
    *args = (rungs_reduce_by_tag_args){.n = n, .bins = (uint32_t)bins};
    /* A file gives pairs. A generator shapes the tags alone. */
    if (job->file)
        rungs_private(job, "pairs", RUNGS_U32, 2 * n)->fields = 2;
    else
        job->samples = (rungs_samples){RUNGS_U16, 1, true, 0, (double)bins};
    rungs_input(job, "tags", &args->tags, RUNGS_U16, n)->derived = job->file;
    rungs_input(job, "values", &args->values, RUNGS_U32, n)->derived = true;
    rungs_output(job, "sums", &args->sums, RUNGS_U64, bins)->counted = false;
    return true;
}

static void split_pairs(const rungs_case *job, uint16_t *tags, uint32_t *values) {
    const uint32_t *pairs = job->buffers[0].values;
    for (uint64_t i = 0; i < job->n; i++) {
        tags[i] = (uint16_t)pairs[2 * i];
        values[i] = pairs[2 * i + 1];
    }
}

static void solve(rungs_case *job) {
    const rungs_reduce_by_tag_args *args = RUNGS_ARGUMENTS(rungs_reduce_by_tag_args, &job->call);
    uint16_t *tags = (uint16_t *)args->tags;
    uint32_t *values = (uint32_t *)args->values, bins = args->bins;
    uint64_t *sums = args->sums, dropped = 0;
    /* Generated values use all 32 bits, so that a lost carry shows. */
    if (job->file)
        split_pairs(job, tags, values);
    else
        rungs_generate("uniform", ~job->seed, &(rungs_samples){RUNGS_U32, 1}, values, job->n);
    memset(sums, 0, bins * sizeof *sums);
    for (uint64_t i = 0; i < job->n; i++) {
        if (tags[i] < bins)
            sums[tags[i]] += values[i];
        else
            dropped++;
    }
    if (dropped)
        rungs_note(job,
                   "%" PRIu64 " of %" PRIu64 " pairs dropped: their tags are %" PRIu32 " or more",
                   dropped, job->n, bins);
}

static rungs_answer present(const rungs_case *job) {
    const rungs_reduce_by_tag_args *args = RUNGS_ARGUMENTS(rungs_reduce_by_tag_args, &job->call);
    return (rungs_answer){.rows = args->bins,
                          .column_count = 2,
                          .columns = {{RUNGS_U64}, {RUNGS_U64, args->sums, 1}},
                          .picture = RUNGS_BARS};
}

#define SKEWS "--data uniform,zipf,constant"
/* This generator ignores the bins, so most of its pairs are dropped. */
#define ANY_TAGS "--data compressible:0"

/* clang-format off */
static const rungs_problem reduce_by_tag = {
    .name = "reduce-by-tag",
    .order = 70,
    .summary = "the sum of the values that carry each tag; a table gives --column TAG,VALUE",
    .lacks_library = true,
    .counted = "bytes in",
    .parameters = {{"bins", "1 to 65,536 tags; by default all of a file's, else 256"}},
    .dataset = {RUNGS_U32, .fields = 2},
    .settle = settle,
    .solve = solve,
    .present = present,
    .presets = {
        .usual = {SKEWS " --size " USUAL_SIZES},
        .quick = {"--size " QUICK_SIZES, SKEWS " --size 2^19"},
        .full = {
            "--size " FULL_SIZES "," AWKWARD_SIZES,
            SKEWS " --bins 16,256,4096,65536 --size 2^22",
            "--size 2^24 --block all --items all --threads all",
            "--size " USUAL_SIZES " --scope end-to-end --rung */tuned"},
        .headline = {
            "--bins 256 --size 2^26 --rung gpu/tuned,gpu/thrust-cached,gpu/ceiling"},
        .demo = {"--size 2^24"},
        .check = {
            "--size " EDGE_SIZES,
            SKEWS " --bins 1,7,1000,4096,20000,65536 --size 0,33,70001",
            "--data ramp:65535 --bins 65536 --size 65536",
            ANY_TAGS " --bins 1,300,40000,65535 --size 300007",
            "--bins 256,65536 --size 1,33,10007,300007 --offset 1,3 " USUAL_KNOBS,
            "--data zipf --size 2^20+3 --repeat 3 " USUAL_KNOBS,
            SKEWS " --bins 256,65536 --size 2^23+5 --rung */tuned " USUAL_KNOBS},
        .check_quick = {
            "--size " FEW_EDGE_SIZES,
            "--data zipf --bins 7,4096,65536 --size 10007 --offset 0,1 " USUAL_KNOBS,
            ANY_TAGS " --bins 300 --size 10007 --repeat 3 " USUAL_KNOBS},
        .check_large = {"--size 2^31,2^32+1 --rung */tuned " USUAL_KNOBS},
        .apply = {"--size 2^16"},
        .survey = {"--bins 1..65536"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(reduce_by_tag)
