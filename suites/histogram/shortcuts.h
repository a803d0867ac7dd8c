/* Binning in the samples' own precision, for the rungs that must keep up with memory. */
#ifndef RUNGS_HISTOGRAM_SHORTCUTS_H
#define RUNGS_HISTOGRAM_SHORTCUTS_H

#include "core/element.h"

#include "suites/histogram/binning.h"

#if ELEM_IS_FLOAT

/* The least sample that is at least x. */
RUNGS_INLINE elem rounded_up(double x) {
    elem nearest = (elem)x;
    return nearest < x ? nextafterf((float)nearest, INFINITY) : nearest;
}

/* A sample v in [lo, hi) lies (v * scale - scaled_lo) * bins_per_unit + place_of_lo bins into the
 * range, but for rounding: under 2 * bins * epsilon, which is at most a 64th of a bin. */
typedef struct shortcut {
    elem lo, hi, scale, scaled_lo, bins_per_unit, place_of_lo;
} shortcut;

static inline shortcut shortcut_for(const binning *rule) {
    bool narrow = sizeof(elem) < sizeof(double);
    double width = rule->hi - rule->lo;
    double scale = !narrow ? rule->scale : width > 0x1p64 ? 0x1p-64 : width < 0x1p-64 ? 0x1p64 : 1;
    elem lo = rounded_up(rule->lo);
    /* The limits apply only to a range that holds one value of the type, or none. */
    shortcut plan = {
        lo,
        rounded_up(rule->hi),
        (elem)scale,
        (elem)(lo * scale),
        (elem)fmin(rule->bins_per_unit * (rule->scale / scale), narrow ? FLT_MAX : DBL_MAX),
        (elem)fmin(place_of(rule, lo), rule->bins)};
    return plan;
}

#else

/* A product in fixed point replaces the division. Its terms are rounded up, which adds less than
 * 1 / width: too little to carry it past a whole number. */
typedef struct shortcut {
    uint32_t least, last_offset; /* the values of the type that are kept, if any are */
    uint64_t values;
    uint32_t bin_of_least;
    /* The fractions of a bin for each unit, and at `least`. They have point + 32 bits. */
    uint32_t point, step_high, step_low, start_low;
    uint64_t start_high;
} shortcut;

static inline shortcut shortcut_for(const binning *rule) {
    double all = (double)(UINT64_C(1) << 8 * sizeof(elem)), lowest = (elem)-1 < 0 ? -all / 2 : 0;
    double least = fmax(rule->lo, lowest), values = fmin(rule->hi, lowest + all) - least;
    shortcut plan = {0};
    if (values <= 0)
        return plan;
    plan.least = (uint32_t)(int64_t)least;
    plan.values = (uint64_t)values;
    plan.last_offset = (uint32_t)(plan.values - 1);
    plan.point = 8 * sizeof(elem) + (rule->width >> 32 ? 15 : 0);
    uint64_t width = rule->width, before = (uint64_t)(least - rule->lo) * rule->bins;
    unsigned __int128 one = (unsigned __int128)1 << (plan.point + 32);
    unsigned __int128 step = (rule->bins % width * one + width - 1) / width;
    unsigned __int128 start = (before % width * one + width - 1) / width;
    plan.bin_of_least = (uint32_t)(before / width);
    plan.step_high = (uint32_t)(step >> 32);
    plan.step_low = (uint32_t)step;
    plan.start_high = (uint64_t)(start >> 32);
    plan.start_low = (uint32_t)start;
    return plan;
}

/* The bin of least + offset is this, plus bin_of_least, plus offset * rule->whole. The top of a
 * closed range comes out one past the last bin. */
RUNGS_INLINE uint32_t bins_beyond_least(const shortcut *plan, uint32_t offset) {
    uint32_t carry = (uint32_t)(((uint64_t)offset * plan->step_low + plan->start_low) >> 32);
    if (sizeof(elem) < sizeof(uint32_t))
        return (offset * plan->step_high + (uint32_t)plan->start_high + carry) >> plan->point;
    return (uint32_t)(((uint64_t)offset * plan->step_high + plan->start_high + carry) >>
                      plan->point);
}

#endif
#endif
