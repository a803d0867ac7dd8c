#include "suites/histogram/reference.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "rungs_problem.h"

/* A whole number times 2^exponent. */
typedef struct term {
    __int128 whole;
    int exponent;
} term;

static term product(int64_t factor, double x) {
    int exponent;
    int64_t whole = (int64_t)(frexp(x, &exponent) * 0x1p53);
    return (term){(__int128)whole * factor, exponent};
}

static void put_in_order(term *a, term *b) {
    term first = a->exponent <= b->exponent ? *a : *b,
         second = a->exponent <= b->exponent ? *b : *a;
    *a = first;
    *b = second;
}

/* Whether (v - lo) * count >= k * (top - lo). Summing from the smallest unit up, each total can be
 * rounded down to the next unit, which never changes whether the whole is negative. */
static bool reaches(double v, uint32_t k, uint32_t count, double lo, double top) {
    term terms[3] = {product(count, v), product((int64_t)k - count, lo), product(-(int64_t)k, top)};
    put_in_order(&terms[0], &terms[1]);
    put_in_order(&terms[1], &terms[2]);
    put_in_order(&terms[0], &terms[1]);
    __int128 total = terms[0].whole;
    for (int i = 1; i < 3; i++) {
        int gap = terms[i].exponent - terms[i - 1].exponent;
        total = (total >> (gap < 127 ? gap : 127)) + terms[i].whole;
    }
    return total >= 0;
}

/* Numbers the doubles in order. */
static int64_t rank_of(double x) {
    int64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits < 0 ? -(bits & INT64_MAX) : bits;
}

static double double_of_rank(int64_t rank) {
    double size;
    memcpy(&size, &(int64_t){rank < 0 ? -rank : rank}, sizeof size);
    return rank < 0 ? -size : size;
}

/* Bisects, trying first on either side of a guess. */
static double find_edge(uint32_t k, uint32_t count, double lo, double top) {
    int64_t below = rank_of(lo), above = rank_of(top);
    int64_t guess =
        rank_of((double)(((long double)lo * (count - k) + (long double)top * k) / count));
    for (int64_t hint = guess - 1; below + 1 < above; hint += hint <= guess + 1) {
        int64_t tried =
            hint > below && hint < above ? hint : (int64_t)(((__int128)below + above) / 2);
        *(reaches(double_of_rank(tried), k, count, lo, top) ? &above : &below) = tried;
    }
    return double_of_rank(above);
}

reference_bins reference_bins_for(uint32_t count, double lo, double hi, double top) {
    reference_bins bins = {count, rungs_allocate(count + 1, sizeof(double)), count / (top - lo)};
    bins.edges[0] = lo;
    for (uint32_t k = 1; k < count; k++)
        bins.edges[k] = top > DBL_MAX ? top : find_edge(k, count, lo, top);
    bins.edges[count] = hi;
    return bins;
}

uint32_t reference_search(const reference_bins *bins, double sample) {
    uint32_t bin = 0;
    for (uint32_t left = bins->count; left > 1; left -= left / 2)
        bin += sample >= bins->edges[bin + left / 2] ? left / 2 : 0;
    return bin;
}
