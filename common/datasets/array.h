/* Typed arrays in host memory. */
#ifndef RUNGS_DATASETS_ARRAY_H
#define RUNGS_DATASETS_ARRAY_H

#include "rungs_problem.h"
#include "support/failure.h"
#include "support/numbers.h"

typedef rungs_array array;
typedef rungs_answer answer;

/* RUNGS_NO_TYPE if there is no such type. */
rungs_type type_named(const char *name);
bool type_is_signed(rungs_type type);

/* Uninitialised, and released with array_free. */
bool array_allocate(array *out, rungs_type type, uint64_t count, failure *why);
/* The same, for values that are about to be filled from end to end. */
bool allocate_values(array *out, rungs_type type, uint64_t count, failure *why);
/* Makes the storage fit `capacity` values of `type`. The array's own type and count stay. */
bool array_reserve(array *values, rungs_type type, uint64_t capacity, failure *why);
void array_free(array *values);

/* One value as text that reads back exactly. */
short_text format_value(rungs_type type, const void *values, uint64_t index);

#endif
