#include "suites/operators/reals.h"

#include <float.h>
#include <math.h>

#include "core/pieces.h"

/* In the case's memo: output i sums TERMS_BEFORE + i + 1 terms, and from SAFE_TERMS + 1 terms on,
 * some order of summing overflows. With segments, no output sums more than MOST_TERMS. */
enum { TERMS_BEFORE, SAFE_TERMS, MOST_TERMS = TERMS_BEFORE };

/* A narrow carry is rounded once a tile, and no library's tiles are shorter than these. */
enum { SHORTEST_TILE = 1024, SHORTEST_SEGMENTED_TILE = 128 };

/* A magnitude is the sum of |x| behind an output, or zero where every order of summing is exact. It
 * is kept in this unit, so that it stays finite while the sums can. */
static const double MAGNITUDE_UNIT = 4;

static double bound_for(const rungs_case *job, double magnitude, uint64_t terms, unsigned flags,
                        int tile) {
    double roundoff = (job->samples.type == RUNGS_F32 ? FLT_EPSILON : DBL_EPSILON) / 2;
    double roundings = TREE_ROUNDINGS + (flags & RUNGS_NARROW_CARRY ? (double)terms / tile : 0);
    double serial_sum_in_double = (double)terms * (DBL_EPSILON / 2);
    return fmin(DBL_MAX,
                magnitude * (MAGNITUDE_UNIT * (roundings * roundoff + serial_sum_in_double)));
}

static double error_bound(const rungs_case *job, uint64_t index, double found, unsigned flags) {
    uint64_t terms = job->memo[TERMS_BEFORE] + index + 1;
    if (terms > job->memo[SAFE_TERMS] && !isfinite(found))
        return INFINITY;
    const double *magnitudes = operator_buffers(job)[MAGNITUDES].values;
    return bound_for(job, magnitudes[index / BOUND_SPAN], terms, flags, SHORTEST_TILE);
}

void settle_real_sums(rungs_case *job) {
    operator_buffers(job)[OUT].error_bound = error_bound;
    rungs_private(job, "magnitudes", RUNGS_F64,
                  operator_buffers(job)[OUT].capacity / BOUND_SPAN + 1);
}

static double real_at(const void *values, bool wide, uint64_t index) {
    return wide ? ((const double *)values)[index] : ((const float *)values)[index];
}

static void put_real(void *values, bool wide, uint64_t index, long double value) {
    if (wide)
        ((double *)values)[index] = (double)value;
    else
        ((float *)values)[index] = (float)value;
}

/* The worst order adds up the terms of one sign first. */
static uint64_t safe_terms(const void *in, bool wide, uint64_t n) {
    long double room = wide ? DBL_MAX : FLT_MAX, by_sign[2] = {0, 0};
    for (uint64_t i = 0; i < n; i++) {
        double next = real_at(in, wide, i);
        long double *total = &by_sign[next < 0];
        bool adds = *total > 0 && next != 0;
        *total += isfinite(next) ? fabs(next) : 0;
        /* Rounding may carry a sum that is just inside the range over its end. */
        if (adds && *total * (1 + TREE_ROUNDINGS * (wide ? DBL_EPSILON : FLT_EPSILON)) > room)
            return i;
    }
    return UINT64_MAX;
}

typedef struct running {
    long double total, magnitude;
    bool all_whole;
} running;

static double magnitude_to_keep(running sum, bool wide) {
    bool is_exact = sum.all_whole && sum.magnitude < (wide ? 0x1p53 : 0x1p24);
    return is_exact ? 0 : (double)(sum.magnitude / MAGNITUDE_UNIT);
}

static void add_term(running *sum, double next) {
    sum->total += next;
    sum->magnitude += isfinite(next) ? fabs(next) : 0;
    sum->all_whole = sum->all_whole && next == floor(next);
}

static running sum_stretch(const rungs_case *job, uint64_t first, uint64_t end, running sum,
                           fold_kind kind) {
    const void *in = operator_buffers(job)[IN].values;
    void *out = operator_buffers(job)[OUT].values;
    double *magnitudes = operator_buffers(job)[MAGNITUDES].values;
    bool wide = job->samples.type == RUNGS_F64;
    for (uint64_t i = first; i < end; i++) {
        long double before = sum.total;
        add_term(&sum, real_at(in, wide, i));
        if (kind == FOLD_TOTAL)
            continue;
        put_real(out, wide, i, kind == FOLD_INCLUSIVE ? sum.total : before);
        if (i % BOUND_SPAN == BOUND_SPAN - 1 || i == end - 1)
            magnitudes[i / BOUND_SPAN] = magnitude_to_keep(sum, wide);
    }
    return sum;
}

static void note_overflow(rungs_case *job) {
    rungs_type type = job->samples.type;
    rungs_note(job,
               "the sum overflows %s in some orders of summing, so a rung may give inf or nan%s",
               rungs_type_name(type), type == RUNGS_F64 ? "" : ": try --type f64");
}

void fold_reals(rungs_case *job, fold_kind kind) {
    const void *in = operator_buffers(job)[IN].values;
    void *out = operator_buffers(job)[OUT].values;
    bool wide = job->samples.type == RUNGS_F64;
    uint64_t n = job->n;
    const running none = {-0.0L, 0, true};
    running before[MOST_PIECES + 1] = {none};
    int pieces = pieces_of(n);
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        before[p + 1] =
            sum_stretch(job, piece_start(n, p), piece_start(n, p + 1), none, FOLD_TOTAL);
    for (running *sum = before + 1; sum <= before + pieces; sum++)
        *sum = (running){sum[-1].total + sum->total, sum[-1].magnitude + sum->magnitude,
                         sum[-1].all_whole && sum->all_whole};
    if (kind == FOLD_TOTAL) {
        put_real(out, wide, 0, before[pieces].total);
        *(double *)operator_buffers(job)[MAGNITUDES].values =
            magnitude_to_keep(before[pieces], wide);
    } else {
#pragma omp parallel for if (pieces > 1)
        for (int p = 0; p < pieces; p++)
            sum_stretch(job, piece_start(n, p), piece_start(n, p + 1), before[p], kind);
    }
    /* A sum of no terms is +0. */
    if (kind == FOLD_TOTAL ? !n : n && kind == FOLD_EXCLUSIVE)
        put_real(out, wide, 0, 0);

    bool is_huge = before[pieces].magnitude > (wide ? DBL_MAX : FLT_MAX) / 2;
    job->memo[TERMS_BEFORE] = kind == FOLD_TOTAL ? n : 0;
    job->memo[SAFE_TERMS] = is_huge ? safe_terms(in, wide, n) : UINT64_MAX;
    if (job->memo[SAFE_TERMS] < n)
        note_overflow(job);
}

/* ---- Segments. Neighbouring sums may differ greatly, so each has a magnitude of its own. ---- */

static double largest_real(bool wide) {
    return wide ? DBL_MAX : FLT_MAX;
}

static bool may_overflow(double magnitude, bool wide) {
    return magnitude * (1 + TREE_ROUNDINGS * (wide ? DBL_EPSILON : FLT_EPSILON)) >
           largest_real(wide) / MAGNITUDE_UNIT;
}

static double segmented_error_bound(const rungs_case *job, uint64_t index, double found,
                                    unsigned flags) {
    bool wide = job->samples.type == RUNGS_F64;
    double magnitude = real_at(operator_buffers(job)[MAGNITUDES].values, wide, index);
    return may_overflow(magnitude, wide) && !isfinite(found)
               ? INFINITY
               : bound_for(job, magnitude, job->memo[MOST_TERMS], flags, SHORTEST_SEGMENTED_TILE);
}

void settle_segmented_real_sums(rungs_case *job) {
    operator_buffers(job)[OUT].error_bound = segmented_error_bound;
    operator_buffers(job)[MAGNITUDES].type = job->samples.type;
    operator_buffers(job)[MAGNITUDES].capacity = operator_buffers(job)[OUT].capacity;
}

/* A sum of no terms is +0. */
static void put_sum(const rungs_case *job, uint64_t index, running sum, bool has_terms) {
    bool wide = job->samples.type == RUNGS_F64;
    put_real(operator_buffers(job)[OUT].values, wide, index, has_terms ? sum.total : 0);
    put_real(operator_buffers(job)[MAGNITUDES].values, wide, index,
             fmin(largest_real(wide), magnitude_to_keep(sum, wide)));
}

void fold_real_segments(rungs_case *job, fold_kind kind, rungs_segments segments) {
    const void *in = operator_buffers(job)[IN].values;
    bool wide = job->samples.type == RUNGS_F64, overflows = false;
    uint64_t longest = 0;
#pragma omp parallel for schedule(dynamic, segments_in_a_turn(segments)) reduction(max             \
                                                                                   : longest)      \
    reduction(||                                                                                   \
              : overflows) if (pieces_of(job->n) > 1)
    for (uint64_t s = 0; s < segments.count; s++) {
        uint64_t first = segment_start(segments, s), end = segment_start(segments, s + 1);
        running sum = {-0.0L, 0, true};
        for (uint64_t i = first; i < end; i++) {
            if (kind == FOLD_EXCLUSIVE)
                put_sum(job, i, sum, i > first);
            add_term(&sum, real_at(in, wide, i));
            if (kind == FOLD_INCLUSIVE)
                put_sum(job, i, sum, true);
        }
        if (kind == FOLD_TOTAL)
            put_sum(job, s, sum, first < end);
        longest = max_u64(longest, end - first);
        overflows = overflows || may_overflow(magnitude_to_keep(sum, wide), wide);
    }
    job->memo[MOST_TERMS] = longest;
    if (overflows)
        note_overflow(job);
}
