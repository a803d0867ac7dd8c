/* A long double holds every value of every type. */
#ifndef RUNGS_SUITES_SELECT_NUMBERS_H
#define RUNGS_SUITES_SELECT_NUMBERS_H

#include "rungs_problem.h"

static inline long double number_at(rungs_type type, const void *values, uint64_t i) {
    switch (type) {
    case RUNGS_U8:
        return ((const uint8_t *)values)[i];
    case RUNGS_I8:
        return ((const int8_t *)values)[i];
    case RUNGS_U16:
        return ((const uint16_t *)values)[i];
    case RUNGS_I16:
        return ((const int16_t *)values)[i];
    case RUNGS_U32:
        return ((const uint32_t *)values)[i];
    case RUNGS_I32:
        return ((const int32_t *)values)[i];
    case RUNGS_U64:
        return (long double)((const uint64_t *)values)[i];
    case RUNGS_I64:
        return (long double)((const int64_t *)values)[i];
    case RUNGS_F32:
        return ((const float *)values)[i];
    default:
        return ((const double *)values)[i];
    }
}

#endif
