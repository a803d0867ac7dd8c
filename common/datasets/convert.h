/* Chooses the type of a file's values, and changes it without changing any of them. */
#ifndef RUNGS_DATASETS_CONVERT_H
#define RUNGS_DATASETS_CONVERT_H

#include "datasets/number.h"

/* The narrowest integer type of a set, else its narrowest float: whole numbers that a float
 * happens to hold would still be rounded when they are added up. */
rungs_type narrowest_type(unsigned types);

/* Converts in place, and leaves room for `capacity` values, which is at least their count. */
bool recast_values(array *values, rungs_type type, uint64_t capacity, failure *why);

/* Keeps the array's type if it is one of `types`, else takes the narrowest that is exact. */
bool convert_exactly(array *values, unsigned types, failure *why);

/* For a value that none of `left` holds: those of `types` that hold all the values before it. */
void describe_misfit(failure *why, const char *value, unsigned left, unsigned types);

#endif
