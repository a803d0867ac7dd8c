/* One value of any type, and the types that hold it exactly. Inline, because every value of a
 * table or of a converted array passes through here. */
#ifndef RUNGS_DATASETS_NUMBER_H
#define RUNGS_DATASETS_NUMBER_H

#include <float.h>
#include <math.h>
#include <string.h>

#include "datasets/array.h"

enum {
    ANY_TYPE = RUNGS_TYPE_BIT(RUNGS_TYPE_COUNT) - RUNGS_TYPE_BIT(RUNGS_U8),
    FLOAT_TYPES = RUNGS_TYPE_BIT(RUNGS_F32) | RUNGS_TYPE_BIT(RUNGS_F64),
    INTEGER_TYPES = ANY_TYPE & ~FLOAT_TYPES
};

/* A double alone would lose integers beyond 2^53. Negative zero is whole and negative. */
typedef struct number {
    bool whole, negative;
    union {
        uint64_t magnitude; /* if whole */
        double real;        /* if not */
    };
} number;

static inline number whole_number(bool negative, uint64_t magnitude) {
    return (number){.whole = true, .negative = negative, .magnitude = magnitude};
}

static inline number signed_number(int64_t value) {
    return whole_number(value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static inline number real_number(double value) {
    double size = fabs(value);
    if (size < 0x1p64 && (double)(uint64_t)size == size)
        return whole_number(signbit(value), (uint64_t)size);
    return (number){.real = value};
}

static inline double nearest_double(number value) {
    if (!value.whole)
        return value.real;
    return value.negative ? -(double)value.magnitude : (double)value.magnitude;
}

static inline unsigned integer_types_holding(bool negative, uint64_t magnitude) {
    uint64_t beside_sign = magnitude - (negative && magnitude);
    unsigned signed_types =
        (beside_sign <= INT8_MAX) << RUNGS_I8 | (beside_sign <= INT16_MAX) << RUNGS_I16 |
        (beside_sign <= INT32_MAX) << RUNGS_I32 | (beside_sign <= INT64_MAX) << RUNGS_I64;
    unsigned unsigned_types = (magnitude <= UINT8_MAX) << RUNGS_U8 |
                              (magnitude <= UINT16_MAX) << RUNGS_U16 |
                              (magnitude <= UINT32_MAX) << RUNGS_U32 | RUNGS_TYPE_BIT(RUNGS_U64);
    return negative && magnitude ? signed_types : signed_types | unsigned_types;
}

/* Those of `types` that hold the value. Negative zero keeps its sign if any of them lets it. */
static inline unsigned types_holding(number value, unsigned types) {
    if (!value.whole) {
        bool is_float = !isfinite(value.real) ||
                        (fabs(value.real) <= FLT_MAX && (double)(float)value.real == value.real);
        return types & (is_float ? FLOAT_TYPES : RUNGS_TYPE_BIT(RUNGS_F64));
    }
    if (value.negative && value.magnitude == 0 && (types & FLOAT_TYPES))
        return types & FLOAT_TYPES;
    uint64_t odd_part = value.magnitude >> __builtin_ctzll(value.magnitude | 1ULL << 63);
    return types &
           (integer_types_holding(value.negative, value.magnitude) |
            !(odd_part >> FLT_MANT_DIG) << RUNGS_F32 | !(odd_part >> DBL_MANT_DIG) << RUNGS_F64);
}

/* Through memcpy, because an array changes type in place. */
#define READ_AS(type, values, index)                                                               \
    (*(type *)memcpy(&(type){0}, (const char *)(values) + (index) * sizeof(type), sizeof(type)))
#define WRITE_AS(type, values, index, value)                                                       \
    memcpy((char *)(values) + (index) * sizeof(type), &(type){(type)(value)}, sizeof(type))

static inline number number_at(rungs_type type, const void *values, uint64_t index) {
    switch (type) {
    case RUNGS_U8:
        return whole_number(false, READ_AS(uint8_t, values, index));
    case RUNGS_U16:
        return whole_number(false, READ_AS(uint16_t, values, index));
    case RUNGS_U32:
        return whole_number(false, READ_AS(uint32_t, values, index));
    case RUNGS_U64:
        return whole_number(false, READ_AS(uint64_t, values, index));
    case RUNGS_I8:
        return signed_number(READ_AS(int8_t, values, index));
    case RUNGS_I16:
        return signed_number(READ_AS(int16_t, values, index));
    case RUNGS_I32:
        return signed_number(READ_AS(int32_t, values, index));
    case RUNGS_I64:
        return signed_number(READ_AS(int64_t, values, index));
    case RUNGS_F32:
        return real_number(READ_AS(float, values, index));
    default:
        return real_number(READ_AS(double, values, index));
    }
}

/* An integer type must hold the value; a float type gets the nearest. */
static inline void put_number(rungs_type type, void *values, uint64_t index, number value) {
    uint64_t bits = value.negative ? -value.magnitude : value.magnitude;
    switch (type) {
    case RUNGS_U8:
    case RUNGS_I8:
        WRITE_AS(uint8_t, values, index, bits);
        break;
    case RUNGS_U16:
    case RUNGS_I16:
        WRITE_AS(uint16_t, values, index, bits);
        break;
    case RUNGS_U32:
    case RUNGS_I32:
        WRITE_AS(uint32_t, values, index, bits);
        break;
    case RUNGS_F32:
        WRITE_AS(float, values, index, nearest_double(value));
        break;
    case RUNGS_F64:
        WRITE_AS(double, values, index, nearest_double(value));
        break;
    default:
        WRITE_AS(uint64_t, values, index, bits);
    }
}

#endif
