/* The arguments of `sort`. docs/ladders/sort.md defines the order. */
#ifndef RUNGS_SORT_ARGUMENTS_H
#define RUNGS_SORT_ARGUMENTS_H

#include <stdbool.h>

#include "rungs_plugin.h"

typedef struct rungs_sort_args {
    const void *keys;
    void *sorted;
    const uint32_t *values; /* these two are null for keys alone */
    uint32_t *sorted_values;
    uint64_t n;
    bool pairs; /* whether there are values, which `refuses` and `scratch_bytes` can see too */
} rungs_sort_args;

#endif
