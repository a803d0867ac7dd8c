#ifndef RUNGS_SORT_REFERENCE_H
#define RUNGS_SORT_REFERENCE_H

#include "rungs_problem.h"

typedef struct sort_columns {
    void *keys;
    uint32_t *values; /* or null */
} sort_columns;

/* `spare` has room for as much as `out`. */
void sort_for_reference(rungs_type type, uint64_t n, sort_columns in, sort_columns out,
                        sort_columns spare);

#endif
