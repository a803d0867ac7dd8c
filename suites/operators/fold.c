#include "suites/operators/fold.h"

#include <stdio.h>

#include "core/pieces.h"
#include "suites/operators/extremes.h"
#include "suites/operators/own.h"
#include "suites/operators/reals.h"

static bool operator_is(const rungs_case *job, const char *name) {
    return rungs_parameter_is(job, "op", name);
}

static bool is_extreme(const rungs_case *job) {
    return operator_is(job, "min") || operator_is(job, "max");
}

static bool is_real_sum(const rungs_case *job) {
    return operator_is(job, "sum") && rungs_type_is_float(job->samples.type);
}

void narrow_operator_dataset(const rungs_case *job, rungs_dataset *dataset) {
    *dataset = (rungs_dataset){RUNGS_U32, .fields = operator_is(job, "affine") ? 2 : 1};
    if (operator_is(job, "sum"))
        dataset->types = RUNGS_TYPE_BIT(RUNGS_TYPE_COUNT) - RUNGS_TYPE_BIT(RUNGS_U32);
    if (is_extreme(job))
        dataset->types =
            RUNGS_TYPE_BIT(RUNGS_I32) | RUNGS_TYPE_BIT(RUNGS_F32) | RUNGS_TYPE_BIT(RUNGS_F64);
    if (job->variant_facts)
        *dataset = dataset_for(job->variant_facts);
}

rungs_buffer *settle_operator(rungs_case *job, const void *in, const void *out, uint64_t outputs) {
    for (job->memo[EARLIER_BUFFERS] = 0; operator_buffers(job)->name;)
        job->memo[EARLIER_BUFFERS]++;
    if (job->variant_facts)
        return settle_own_operator(job, in, out, outputs);
    rungs_type type = job->samples.type;
    bool affine = operator_is(job, "affine");
    if (affine)
        snprintf(job->variant, sizeof job->variant, "affine");
    else if (is_extreme(job))
        snprintf(job->variant, sizeof job->variant, "%.8s_%s", rungs_parameter_text(job, "op"),
                 rungs_type_name(type));
    else /* signed sums wrap, so they share the unsigned kernels */
        snprintf(job->variant, sizeof job->variant, "%.8s_%c%d", rungs_parameter_text(job, "op"),
                 rungs_type_is_float(type) ? 'f' : 'u', 8 * (int)rungs_type_size(type));

    int fields = affine ? 2 : 1;
    rungs_input(job, "in", in, type, job->n * fields)->fields = fields;
    rungs_output(job, "out", out, type, outputs * fields)->fields = fields;
    if (is_real_sum(job))
        settle_real_sums(job);
    return &operator_buffers(job)[OUT];
}

void settle_segmented_operator(rungs_case *job) {
    if (!job->variant_facts && is_real_sum(job))
        settle_segmented_real_sums(job);
}

/* The operands of every exact operator fit in 64 bits: a map is b << 32 | a. */
static uint64_t compose(uint64_t earlier, uint64_t later) {
    uint32_t a = (uint32_t)later * (uint32_t)earlier;
    uint32_t b = (uint32_t)later * (uint32_t)(earlier >> 32) + (uint32_t)(later >> 32);
    return (uint64_t)b << 32 | a;
}

static void put_integer(void *values, bool wide, uint64_t index, uint64_t value) {
    if (wide)
        ((uint64_t *)values)[index] = value;
    else
        ((uint32_t *)values)[index] = (uint32_t)value;
}

typedef struct integers {
    const void *in;
    void *out;
    rungs_type type;
    bool affine, extreme, is_min, wide;
} integers;

static uint64_t combined(integers all, uint64_t earlier, uint64_t later) {
    return all.affine    ? compose(earlier, later)
           : all.extreme ? extreme_of(all.type, all.is_min, earlier, later)
                         : earlier + later;
}

static uint64_t fold_stretch(integers all, uint64_t first, uint64_t end, uint64_t total,
                             fold_kind kind) {
    for (uint64_t i = first; i < end; i++) {
        uint64_t before = total;
        total = combined(all, total,
                         all.wide ? ((const uint64_t *)all.in)[i] : ((const uint32_t *)all.in)[i]);
        if (kind != FOLD_TOTAL)
            put_integer(all.out, all.wide, i, kind == FOLD_INCLUSIVE ? total : before);
    }
    return total;
}

static integers integers_of(const rungs_case *job) {
    bool affine = operator_is(job, "affine");
    return (integers){operator_buffers(job)[IN].values,
                      operator_buffers(job)[OUT].values,
                      job->samples.type,
                      affine,
                      is_extreme(job),
                      operator_is(job, "min"),
                      affine || rungs_type_size(job->samples.type) == 8};
}

static uint64_t identity_of(integers all) {
    return all.extreme ? extreme_of_none(all.type, all.is_min) : all.affine ? 1 : 0;
}

static void fold_integer_segments(const rungs_case *job, fold_kind kind, rungs_segments segments) {
    integers all = integers_of(job);
#pragma omp parallel for schedule(dynamic, segments_in_a_turn(segments)) if (pieces_of(job->n) > 1)
    for (uint64_t s = 0; s < segments.count; s++) {
        uint64_t total = fold_stretch(all, segment_start(segments, s),
                                      segment_start(segments, s + 1), identity_of(all), kind);
        if (kind == FOLD_TOTAL)
            put_integer(all.out, all.wide, s, total);
    }
}

static void fold_integers(const rungs_case *job, fold_kind kind) {
    integers all = integers_of(job);
    uint64_t none = identity_of(all);
    uint64_t n = job->n, before[MOST_PIECES + 1] = {none};
    int pieces = pieces_of(n);
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        before[p + 1] =
            fold_stretch(all, piece_start(n, p), piece_start(n, p + 1), none, FOLD_TOTAL);
    for (int p = 0; p < pieces; p++)
        before[p + 1] = combined(all, before[p], before[p + 1]);
    if (kind == FOLD_TOTAL) {
        put_integer(all.out, all.wide, 0, before[pieces]);
        return;
    }
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        fold_stretch(all, piece_start(n, p), piece_start(n, p + 1), before[p], kind);
}

static long double integer_at(rungs_type type, const void *values, uint64_t index) {
    switch (type) {
    case RUNGS_U32:
        return ((const uint32_t *)values)[index];
    case RUNGS_I32:
        return ((const int32_t *)values)[index];
    case RUNGS_U64:
        return (long double)((const uint64_t *)values)[index];
    default:
        return (long double)((const int64_t *)values)[index];
    }
}

/* Whether an output of the segment differs from the true sum, which a long double holds exactly
 * until then. */
static bool sums_wrap(const rungs_case *job, fold_kind kind, rungs_segments segments, uint64_t s) {
    rungs_type type = job->samples.type;
    const void *in = operator_buffers(job)[IN].values, *out = operator_buffers(job)[OUT].values;
    long double total = 0;
    for (uint64_t i = segment_start(segments, s); i < segment_start(segments, s + 1); i++) {
        long double before = total;
        total += integer_at(type, in, i);
        if (kind != FOLD_TOTAL &&
            integer_at(type, out, i) != (kind == FOLD_INCLUSIVE ? total : before))
            return true;
    }
    return kind == FOLD_TOTAL && integer_at(type, out, s) != total;
}

/* Generated data is meant to wrap, but the owner of a file expects its true sums. */
static void note_wrapping(rungs_case *job, fold_kind kind, rungs_segments segments) {
    rungs_type type = job->samples.type;
    if (!job->file || !operator_is(job, "sum"))
        return;
    uint64_t s = 0;
    while (s < segments.count && !sums_wrap(job, kind, segments, s))
        s++;
    if (s < segments.count)
        rungs_note(job, "sums overflow %s and wrap around: try --type %s", rungs_type_name(type),
                   rungs_type_size(type) == 4 ? "i64" : "f64");
}

/* With even multipliers the product would reach zero, and hide every earlier tile. */
static void make_multipliers_odd(rungs_case *job) {
    if (!job->file && operator_is(job, "affine"))
#pragma omp parallel for if (pieces_of(job->n) > 1)
        for (uint64_t i = 0; i < job->n; i++)
            ((rungs_affine *)operator_buffers(job)[IN].values)[i].a |= 1;
}

void fold_reference(rungs_case *job, fold_kind kind) {
    const uint64_t ends[] = {0, job->n};
    const rungs_segments whole = {ends, 1, sizeof *ends};
    make_multipliers_odd(job);
    if (job->variant_facts) {
        fold_own_operator(job, kind, whole);
    } else if (is_real_sum(job)) {
        fold_reals(job, kind);
    } else {
        fold_integers(job, kind);
        note_wrapping(job, kind, whole);
    }
}

void fold_segments_reference(rungs_case *job, fold_kind kind, rungs_segments segments) {
    make_multipliers_odd(job);
    if (job->variant_facts) {
        fold_own_operator(job, kind, segments);
    } else if (is_real_sum(job)) {
        fold_real_segments(job, kind, segments);
    } else {
        fold_integer_segments(job, kind, segments);
        note_wrapping(job, kind, segments);
    }
}

/* The multipliers commute, so their product says which maps were combined, and b in what order. */
const char *diagnose_operator(const rungs_case *job, const void *expected, const void *found) {
    if (!operator_is(job, "affine"))
        return NULL;
    return memcmp(expected, found, sizeof(uint32_t)) == 0
               ? "the right elements in the wrong order: operands look swapped"
               : "elements look missed or counted twice";
}
