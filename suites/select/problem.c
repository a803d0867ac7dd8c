#include <inttypes.h>
#include <stdio.h>

#include "core/pieces.h"
#include "core/sizes.h"
#include "suites/select/arguments.h"
#include "suites/select/filter.h"

/* FLAGS has a byte for each element. It is the mask itself, unless that is of bits. */
enum { IN, OUT, KEPT, FLAGS, BITS };

static bool settle(rungs_case *job) {
    rungs_select_args *args = RUNGS_CASE_ARGUMENTS(rungs_select_args, job);
    rungs_type type = job->samples.type;
    uint64_t n = args->n = job->n;
    args->indices = rungs_parameter_is(job, "indices", "1");
    if (!settle_filter(job, &args->filter))
        return false;
    /* Only the width matters to a kernel. */
    snprintf(job->variant, sizeof job->variant, "u%zu", 8 * rungs_type_size(type));
    if (args->indices && !rungs_parameter_is(job, "by", "range"))
        rungs_private(job, "in", type, n);
    else
        rungs_input(job, "in", &args->in, type, n);
    rungs_output(job, "out", &args->out, args->indices ? RUNGS_U64 : type, n);
    rungs_output(job, "kept", &args->kept, RUNGS_U64, 1)->counted = false;
    if (args->filter.by == RUNGS_BY_BYTES)
        rungs_input(job, "mask", &args->filter.mask, RUNGS_U8, n)->derived = true;
    if (args->filter.by != RUNGS_BY_BYTES)
        rungs_private(job, "flags", RUNGS_U8, n);
    if (args->filter.by == RUNGS_BY_BITS)
        rungs_input(job, "mask", &args->filter.mask, RUNGS_U8, ceil_div(n, 8))->derived = true;
    return true;
}

static void flag_range(const rungs_case *job, exact_range range, uint8_t *flags) {
    const void *in = job->buffers[IN].values;
#pragma omp parallel for if (pieces_of(job->n) > 1)
    for (uint64_t i = 0; i < job->n; i++) {
        long double value = number_at(job->samples.type, in, i);
        flags[i] =
            (value >= range.lo) & ((value < range.hi) | (range.closed & (value == range.hi)));
    }
}

/* The bits past the last element are set, so that a rung that heeds them is caught. */
static void pack_bits(const uint8_t *flags, uint64_t n, uint8_t *bits) {
#pragma omp parallel for if (pieces_of(n) > 1)
    for (uint64_t first = 0; first < n; first += 8) {
        unsigned byte = 0;
        for (unsigned bit = 0; bit < 8; bit++)
            byte |= (unsigned)(first + bit >= n || flags[first + bit]) << bit;
        bits[first / 8] = (uint8_t)byte;
    }
}

static uint64_t count_flags(const uint8_t *flags, uint64_t first, uint64_t end) {
    uint64_t kept = 0;
    for (uint64_t i = first; i < end; i++)
        kept += flags[i] != 0;
    return kept;
}

/* Fills the output from `at` to `end`, with what is kept from element i on. */
static void keep_flagged(const rungs_case *job, uint64_t i, uint64_t at, uint64_t end) {
    const uint8_t *flags = job->buffers[FLAGS].values;
    const void *in = job->buffers[IN].values;
    void *out = job->buffers[OUT].values;
    size_t size = rungs_parameter_is(job, "indices", "1") ? 0 : rungs_type_size(job->samples.type);
    for (; at < end; at += flags[i++] != 0) {
        if (size == 1)
            ((uint8_t *)out)[at] = ((const uint8_t *)in)[i];
        else if (size == 2)
            ((uint16_t *)out)[at] = ((const uint16_t *)in)[i];
        else if (size == 4)
            ((uint32_t *)out)[at] = ((const uint32_t *)in)[i];
        else
            ((uint64_t *)out)[at] = size ? ((const uint64_t *)in)[i] : i;
    }
}

static void solve(rungs_case *job) {
    uint8_t *flags = job->buffers[FLAGS].values;
    uint64_t n = job->n, before[MOST_PIECES + 1] = {0};
    if (rungs_parameter_is(job, "by", "range"))
        flag_range(job, settled_range(job), flags);
    else
        make_flags(job, flags);
    if (rungs_parameter_is(job, "by", "bits"))
        pack_bits(flags, n, job->buffers[BITS].values);

    int pieces = pieces_of(n);
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        before[p + 1] = count_flags(flags, piece_start(n, p), piece_start(n, p + 1));
    for (int p = 0; p < pieces; p++)
        before[p + 1] += before[p];
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        keep_flagged(job, piece_start(n, p), before[p], before[p + 1]);
    uint64_t kept = job->buffers[OUT].count = before[pieces];
    *(uint64_t *)job->buffers[KEPT].values = kept;
    rungs_note(job, "%" PRIu64 " of %" PRIu64 " kept", kept, n);
}

#define EVERY_FILTER "--by bytes,bits,range"
#define EVERY_WIDTH "--type u8,u16,u32,u64"
#define EVERY_TYPE "--type u8,i8,u16,i16,u32,i32,u64,i64,f32,f64"

/* clang-format off */
static const rungs_problem selection = {
    .name = "select",
    .order = 25,
    .summary = "the elements that pass a mask or lie in a range, in order; or their indices",
    .counted = "bytes in + bytes of mask + bytes kept",
    .parameters = {
        {"type", "the element type", NULL, "u8,i8,u16,i16,u32,i32,u64,i64,f32,f64"},
        {"by", "the filter: a byte or a bit for each element, or a range", NULL, "bytes,bits,range"},
        {"mask", "keep:P to keep P% at random, or a file with a number for each element"},
        {"range", "lo:hi keeps from lo to just below hi, and lo:=hi keeps hi too"},
        {"indices", "give the positions of the kept elements", .is_flag = true}},
    .dataset = {RUNGS_U32, RUNGS_TYPE_BIT(RUNGS_TYPE_COUNT) - RUNGS_TYPE_BIT(RUNGS_U8)},
    .settle = settle,
    .solve = solve,
    .presets = {
        .usual = {"--size " USUAL_SIZES},
        .quick = {"--size " QUICK_SIZES, EVERY_FILTER " --size 2^19"},
        .full = {
            "--size " FULL_SIZES,
            "--by bits --mask keep:1,keep:10,keep:25,keep:50,keep:75,keep:90,keep:99 --size 2^24",
            EVERY_FILTER " --indices=0,1 --size 2^26 --rung " TOP_RUNGS,
            "--by bits " EVERY_WIDTH " --size 2^26 --rung " TOP_RUNGS},
        .headline = {"--by bytes,bits --mask keep:50 --size 2^28 --rung " TOP_RUNGS},
        .demo = {"--size 2^24"},
        .check = {
            EVERY_FILTER " --size " EDGE_SIZES,
            EVERY_FILTER " " EVERY_WIDTH " --indices=0,1 --size 0,1,33,2049,70001 --offset 0,3",
            EVERY_FILTER " --type u8,u32 --indices=0,1 --mask keep:0,keep:1,keep:100 --size 100003",
            "--data extremes " EVERY_TYPE " --range 0:1,-1:=0,-1e30:1e30,0.25:0.5 --size 1001",
            "--by range --type u8,f32 --indices=0,1 --size 2^23+5 --offset in:1 --rung */tuned",
            "--by bytes,bits --type u8,u32 --indices=0,1 --size 2^23+5 --offset mask:1 --rung */tuned",
            "--by bits --size " MANY_TILES " --repeat 3 --rung */tuned"},
        .check_quick = {
            "--size " FEW_EDGE_SIZES,
            EVERY_FILTER " --indices=0,1 --size 33,70001 --offset 0,1 " USUAL_KNOBS,
            EVERY_FILTER " --type i8,u16,f64 --data extremes --size 10007 --offset 3 " USUAL_KNOBS},
        .check_large = {
            "--type u8 --by bits --mask keep:1 --indices=1 --size 2^32+1025 --rung */tuned " USUAL_KNOBS,
            "--type u8 --by bytes --mask keep:100 --size 2^32+1 --rung */tuned " USUAL_KNOBS},
        .apply = {"--size 16"},
        .survey = {EVERY_FILTER " " EVERY_TYPE " --mask keep:0..100 --data uniform --indices=0,1",
                   EVERY_FILTER " " EVERY_TYPE " --mask keep:0..100"},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(selection)
