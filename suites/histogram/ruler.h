/* The edges of a float histogram in a byte each, so that many fit in a GPU's shared memory.
 *
 * One fused multiply-add finds edge k to within a few units in its last place, and the byte says
 * how many. It measures from the edge nearest zero: from any other, the sum would cancel for the
 * edges near zero, and leave few of their digits right. */
#ifndef RUNGS_HISTOGRAM_RULER_H
#define RUNGS_HISTOGRAM_RULER_H

#include "suites/histogram/shortcuts.h"

/* Adding this rounds a place to a whole number, which is then in the sum's lowest bits. */
#define ROUNDER ((elem)(sizeof(elem) == 4 ? 0x1.8p23 : 0x1.8p52))

/* Edge k is about ((k + ROUNDER) * unit - origin) * step + at_origin. The unit is a power of two,
 * which keeps the step from overflowing or losing digits. */
typedef struct ruler {
    elem unit, origin, step, at_origin;
} ruler;

RUNGS_INLINE int8_t correction_of(elem estimate, elem edge) {
    uint32_t from, to;
    memcpy(&from, &estimate, sizeof from);
    memcpy(&to, &edge, sizeof to);
    return (int8_t)(estimate == edge ? 0 : to - from);
}

RUNGS_INLINE elem corrected(elem estimate, int8_t correction) {
    uint64_t bits = 0;
    memcpy(&bits, &estimate, sizeof estimate);
    bits += (uint64_t)correction;
    memcpy(&estimate, &bits, sizeof estimate);
    return estimate;
}

static inline ruler ruler_for(const binning *rule, const shortcut *quick) {
    bool narrow = sizeof(elem) < sizeof(double);
    uint32_t origin = (uint32_t)fmin(fmax(rint(place_of(rule, 0)), 0), rule->bins);
    double step = quick->scale / rule->scale / rule->bins_per_unit;
    elem edge = rounded_up(edge_of(rule, origin));
    /* Rounded toward zero, it leaves every estimate with the sign of its edge. */
    ruler made = {1 / quick->scale, (ROUNDER + (elem)origin) / quick->scale,
                  (elem)(narrow ? fmin(fmax(step, FLT_MIN), FLT_MAX) : fmin(step, DBL_MAX)),
                  edge > 0 ? corrected(edge, -1) : edge};
    return made;
}

RUNGS_INLINE elem fused(elem a, elem b, elem c) {
    return sizeof(elem) == 4 ? fmaf((float)a, (float)b, (float)c)
                             : (elem)fma((double)a, (double)b, (double)c);
}

/* `rounded` is k + ROUNDER. */
RUNGS_INLINE elem estimated_edge(const ruler *along, elem rounded) {
    return fused(fused(rounded, along->unit, -along->origin), along->step, along->at_origin);
}

#endif
