/* The reference's minimum and maximum of two elements, which it takes and gives as their bits. */
#ifndef RUNGS_SUITES_OPERATORS_EXTREMES_H
#define RUNGS_SUITES_OPERATORS_EXTREMES_H

#include <math.h>
#include <string.h>

#include "rungs_problem.h"

static inline double number_in(rungs_type type, uint64_t bits) {
    uint32_t low = (uint32_t)bits;
    float narrow;
    double wide;
    memcpy(&narrow, &low, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return type == RUNGS_F64   ? wide
           : type == RUNGS_F32 ? (double)narrow
           : type == RUNGS_I32 ? (double)(int32_t)low
                               : (double)low;
}

/* The identity: the type's largest value for a minimum, and its smallest for a maximum. */
static inline uint64_t extreme_of_none(rungs_type type, bool is_min) {
    switch (type) {
    case RUNGS_U32:
        return is_min ? UINT32_MAX : 0;
    case RUNGS_I32:
        return is_min ? INT32_MAX : (uint32_t)INT32_MIN;
    case RUNGS_F32:
        return is_min ? 0x7f800000 : 0xff800000;
    default:
        return is_min ? 0x7ff0000000000000 : 0xfff0000000000000;
    }
}

/* The rules for NaNs and zeros are those of docs/ladders/scan.md. */
static inline uint64_t extreme_of(rungs_type type, bool is_min, uint64_t a, uint64_t b) {
    double x = number_in(type, a), y = number_in(type, b);
    if (x < y || x > y)
        return (x < y) == is_min ? a : b;
    if (isnan(x) != isnan(y))
        return isnan(x) ? a : b;
    int sign_bit = type == RUNGS_F64 ? 63 : 31;
    bool a_leans_our_way = a >> sign_bit == is_min, b_leans_our_way = b >> sign_bit == is_min;
    if (a_leans_our_way != b_leans_our_way)
        return a_leans_our_way != (bool)isnan(x) ? a : b;
    return (a > b) == a_leans_our_way ? a : b;
}

#endif
