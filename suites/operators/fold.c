#include "suites/operators/fold.h"

#include <math.h>

enum { IN, OUT, MAGNITUDES };

static bool operator_is(const bench_case *job, const char *name) {
    return same(parameter_of(job, "op"), name);
}

void narrow_operator_input(const bench_case *job, input_needs *needs) {
    *needs =
        (input_needs){RUNGS_TYPE_BIT(RUNGS_U32), RUNGS_U32, operator_is(job, "affine") ? 2 : 1};
    if (operator_is(job, "sum"))
        needs->types |= RUNGS_TYPE_BIT(RUNGS_I32) | RUNGS_TYPE_BIT(RUNGS_U64) |
                        RUNGS_TYPE_BIT(RUNGS_I64) | RUNGS_TYPE_BIT(RUNGS_F32) |
                        RUNGS_TYPE_BIT(RUNGS_F64);
}

void settle_operator(bench_case *job, size_t in_argument, size_t out_argument, uint64_t outputs) {
    rungs_type type = job->samples.type;
    bool affine = operator_is(job, "affine");
    /* Signed sums wrap, so they share the unsigned kernels. */
    if (affine)
        snprintf(job->variant, sizeof job->variant, "affine");
    else
        snprintf(job->variant, sizeof job->variant, "%s_%c%d", parameter_of(job, "op"),
                 rungs_type_is_float(type) ? 'f' : 'u', 8 * (int)rungs_type_size(type));

    int fields = affine ? 2 : 1;
    job->buffers[IN] =
        (buffer){"in", BUFFER_INPUT, in_argument, type, fields, job->n * fields, .counted = true};
    job->buffers[OUT] =
        (buffer){"out", BUFFER_OUTPUT, out_argument, type, fields, outputs * fields};
    if (rungs_type_is_float(type))
        job->buffers[MAGNITUDES] = (buffer){"magnitudes", BUFFER_PRIVATE, .type = RUNGS_F64,
                                            .capacity = outputs / MAGNITUDE_SPAN + 1};
}

/* Integers and affine maps alike fit in 64 bits: a map is b << 32 | a. */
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

static void fold_integers(const bench_case *job, fold_kind kind) {
    const void *in = job->buffers[IN].values;
    void *out = job->buffers[OUT].values;
    bool affine = operator_is(job, "affine"), max = operator_is(job, "max");
    bool wide = affine || rungs_type_size(job->samples.type) == 8;
    uint64_t total = affine ? 1 : 0, n = job->n;
    for (uint64_t i = 0; i < n; i++) {
        uint64_t before = total;
        uint64_t next = wide ? ((const uint64_t *)in)[i] : ((const uint32_t *)in)[i];
        total = affine ? compose(total, next) : max ? (next > total ? next : total) : total + next;
        if (kind != FOLD_TOTAL)
            put_integer(out, wide, i, kind == FOLD_INCLUSIVE ? total : before);
    }
    if (kind == FOLD_TOTAL)
        put_integer(out, wide, 0, total);
}

static void put_real(void *values, bool wide, uint64_t index, long double value) {
    if (wide)
        ((double *)values)[index] = (double)value;
    else
        ((float *)values)[index] = (float)value;
}

static void fold_reals(bench_case *job, fold_kind kind) {
    const void *in = job->buffers[IN].values;
    buffer *out = &job->buffers[OUT];
    double *magnitudes = job->buffers[MAGNITUDES].values;
    bool wide = job->samples.type == RUNGS_F64, all_whole = true;
    double magnitude = 0, exact_up_to = wide ? 0x1p53 : 0x1p24;
    long double total = 0;
    magnitudes[0] = 0;
    for (uint64_t i = 0; i < job->n; i++) {
        long double before = total;
        double next = wide ? ((const double *)in)[i] : ((const float *)in)[i];
        total += next;
        magnitude += isfinite(next) ? fabs(next) : 0;
        all_whole = all_whole && magnitude < exact_up_to && next == floor(next);
        magnitudes[kind == FOLD_TOTAL ? 0 : i / MAGNITUDE_SPAN] = all_whole ? 0 : magnitude;
        if (kind != FOLD_TOTAL)
            put_real(out->values, wide, i, kind == FOLD_INCLUSIVE ? total : before);
    }
    if (kind == FOLD_TOTAL)
        put_real(out->values, wide, 0, total);
    out->magnitudes = magnitudes;
    out->terms_before = kind == FOLD_TOTAL ? job->n : 0;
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

/* Whether any output differs from the true sum, which a long double holds exactly until then. */
static bool sums_wrap(const bench_case *job, fold_kind kind) {
    rungs_type type = job->samples.type;
    const void *in = job->buffers[IN].values, *out = job->buffers[OUT].values;
    long double total = 0;
    for (uint64_t i = 0; i < job->n; i++) {
        long double before = total;
        total += integer_at(type, in, i);
        if (kind != FOLD_TOTAL &&
            integer_at(type, out, i) != (kind == FOLD_INCLUSIVE ? total : before))
            return true;
    }
    return kind == FOLD_TOTAL && integer_at(type, out, 0) != total;
}

/* Generated data is meant to wrap, but the owner of a file expects its true sums. */
static void note_wrapping(bench_case *job, fold_kind kind) {
    rungs_type type = job->samples.type;
    if (job->file && operator_is(job, "sum") && sums_wrap(job, kind))
        add_note(job, "sums overflow %s and wrap around: try --type %s", rungs_type_name(type),
                 rungs_type_size(type) == 4 ? "i64" : "f64");
}

void fold_reference(bench_case *job, fold_kind kind) {
    /* With even multipliers the product would reach zero, and hide every earlier tile. */
    if (!job->file && operator_is(job, "affine"))
        for (uint64_t i = 0; i < job->n; i++)
            ((rungs_affine *)job->buffers[IN].values)[i].a |= 1;
    job->buffers[OUT].counted = kind != FOLD_TOTAL;
    if (rungs_type_is_float(job->samples.type)) {
        fold_reals(job, kind);
    } else {
        fold_integers(job, kind);
        note_wrapping(job, kind);
    }
}

answer present_operator(const bench_case *job) {
    return answer_of_buffer(&job->buffers[OUT]);
}

/* The multipliers commute, so their product says which maps were combined, and b in what order. */
const char *diagnose_operator(const bench_case *job, const void *expected, const void *found) {
    if (!operator_is(job, "affine"))
        return NULL;
    return memcmp(expected, found, sizeof(uint32_t)) == 0
               ? "the right elements in the wrong order: operands look swapped"
               : "elements look missed or counted twice";
}
