/* Random sizes, and random ranges for a histogram of floats. */
#ifndef RUNGS_TESTS_RANDOM_RANGES_H
#define RUNGS_TESTS_RANDOM_RANGES_H

#include "tests/unit/library.h"

#include <float.h>
#include <math.h>

static inline uint64_t random_below(uint64_t limit) {
    return (next_random() >> 8) % limit;
}

/* Of any length up to `bits`, so that small numbers are as common as large. */
static inline uint64_t random_size(int bits) {
    return random_below(UINT64_C(2) << random_below((uint64_t)bits));
}

static inline double random_sign(double x) {
    return random_below(2) ? x : -x;
}

/* Zero, a short decimal, or any double of ordinary size, of a float's size or of any size. */
static inline double random_real(void) {
    static const int least[] = {-10, -155, -1080}, spans[] = {20, 290, 2104};
    uint64_t kind = random_below(6);
    if (kind >= COUNT_OF(least))
        return kind == COUNT_OF(least) ? 0 : random_sign((double)random_below(100) / 10);
    return random_sign(ldexp((double)(next_random() >> 11) * 0x1p-53,
                             least[kind] + (int)random_below((uint64_t)spans[kind])));
}

static inline void draw_real_range(rungs_bins *bins) {
    do {
        bins->lo = random_real();
        bins->hi = random_below(4) ? random_real()
                                   : bins->lo + ldexp(fabs(bins->lo), -(int)random_below(54));
    } while (!(bins->lo < bins->hi && bins->hi <= DBL_MAX));
}

#endif
