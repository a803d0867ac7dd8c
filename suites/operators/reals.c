#include "suites/operators/reals.h"

#include <float.h>
#include <math.h>

/* In the case's memo: output i sums TERMS_BEFORE + i + 1 terms, and from SAFE_TERMS + 1 terms on,
 * some order of summing overflows. */
enum { TERMS_BEFORE, SAFE_TERMS };

/* A narrow carry is rounded once a tile, and no library's tiles are shorter than this. */
enum { SHORTEST_TILE = 1024 };

/* A magnitude is the sum of |x| behind an output, or zero where every order of summing is exact. It
 * is kept in this unit, so that it stays finite while the sums can. */
static const double MAGNITUDE_UNIT = 4;

static double error_bound(const rungs_case *job, uint64_t index, double found, unsigned flags) {
    uint64_t terms = job->memo[TERMS_BEFORE] + index + 1;
    if (terms > job->memo[SAFE_TERMS] && !isfinite(found))
        return INFINITY;
    const double *magnitudes = job->buffers[MAGNITUDES].values;
    double roundoff = (job->samples.type == RUNGS_F32 ? FLT_EPSILON : DBL_EPSILON) / 2;
    double roundings =
        TREE_ROUNDINGS + (flags & RUNGS_NARROW_CARRY ? (double)terms / SHORTEST_TILE : 0);
    double serial_sum_in_double = (double)terms * (DBL_EPSILON / 2);
    return fmin(DBL_MAX, magnitudes[index / BOUND_SPAN] *
                             (MAGNITUDE_UNIT * (roundings * roundoff + serial_sum_in_double)));
}

void settle_real_sums(rungs_case *job) {
    job->buffers[OUT].error_bound = error_bound;
    rungs_private(job, "magnitudes", RUNGS_F64, job->buffers[OUT].capacity / BOUND_SPAN + 1);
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

void fold_reals(rungs_case *job, fold_kind kind) {
    const void *in = job->buffers[IN].values;
    void *out = job->buffers[OUT].values;
    double *magnitudes = job->buffers[MAGNITUDES].values;
    bool wide = job->samples.type == RUNGS_F64, all_whole = true;
    long double total = -0.0L, magnitude = 0, exact_up_to = wide ? 0x1p53 : 0x1p24;
    uint64_t n = job->n;
    magnitudes[0] = 0;
    for (uint64_t i = 0; i < n; i++) {
        long double before = total;
        double next = real_at(in, wide, i);
        total += next;
        magnitude += isfinite(next) ? fabs(next) : 0;
        all_whole = all_whole && magnitude < exact_up_to && next == floor(next);
        if (!all_whole && (i % BOUND_SPAN == BOUND_SPAN - 1 || i == n - 1))
            magnitudes[kind == FOLD_TOTAL ? 0 : i / BOUND_SPAN] =
                (double)(magnitude / MAGNITUDE_UNIT);
        else if (all_whole)
            magnitudes[kind == FOLD_TOTAL ? 0 : i / BOUND_SPAN] = 0;
        if (kind != FOLD_TOTAL)
            put_real(out, wide, i, kind == FOLD_INCLUSIVE ? total : before);
    }
    if (kind == FOLD_TOTAL)
        put_real(out, wide, 0, total);
    /* A sum of no terms is +0. */
    if (kind == FOLD_TOTAL ? !n : n && kind == FOLD_EXCLUSIVE)
        put_real(out, wide, 0, 0);

    bool is_huge = magnitude > (wide ? DBL_MAX : FLT_MAX) / 2;
    job->memo[TERMS_BEFORE] = kind == FOLD_TOTAL ? n : 0;
    job->memo[SAFE_TERMS] = is_huge ? safe_terms(in, wide, n) : UINT64_MAX;
    if (job->memo[SAFE_TERMS] < n)
        rungs_note(
            job, "the sum overflows %s in some orders of summing, so a rung may give inf or nan%s",
            rungs_type_name(job->samples.type), wide ? "" : ": try --type f64");
}
