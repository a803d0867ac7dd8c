/* Typed arrays in host memory. */
#ifndef RUNGS_DATASETS_ARRAY_H
#define RUNGS_DATASETS_ARRAY_H

#include <stdint.h>

#include "support/failure.h"
#include "support/numbers.h"

/* Narrowest first. */
typedef enum value_type {
    TYPE_NONE,
    TYPE_U8,
    TYPE_I8,
    TYPE_U16,
    TYPE_I16,
    TYPE_U32,
    TYPE_I32,
    TYPE_F32,
    TYPE_U64,
    TYPE_I64,
    TYPE_F64,
    TYPE_COUNT
} value_type;

/* A set of types. */
#define TYPE_BIT(type) (1U << (type))

size_t type_size(value_type type);
const char *type_name(value_type type);
/* TYPE_NONE if there is no such type. */
value_type type_named(const char *name);
bool type_is_float(value_type type);
bool type_is_signed(value_type type);

typedef struct array {
    value_type type;
    uint64_t count; /* of values: three for each RGB pixel */
    void *values;
} array;

/* Uninitialised, and released with array_free. */
bool array_allocate(array *out, value_type type, uint64_t count, failure *why);
/* The same, for values that are about to be filled from end to end. */
bool allocate_values(array *out, value_type type, uint64_t count, failure *why);
/* Makes the storage fit `capacity` values of `type`. The array's own type and count stay. */
bool array_reserve(array *values, value_type type, uint64_t capacity, failure *why);
void array_free(array *values);

/* One value as text that reads back exactly. */
short_text format_value(value_type type, const void *values, uint64_t index);

#endif
