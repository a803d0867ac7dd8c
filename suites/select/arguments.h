/* The arguments of `select`. rungs.h defines the filter. */
#ifndef RUNGS_SELECT_ARGUMENTS_H
#define RUNGS_SELECT_ARGUMENTS_H

#include <stdbool.h>

#include "rungs.h"
#include "rungs_plugin.h"

typedef struct rungs_select_args {
    const void *in; /* null for the indices of a mask */
    void *out;      /* room for n elements, or for n indices of 64 bits */
    uint64_t n;
    rungs_filter filter;
    bool indices;
    uint64_t *kept;
} rungs_select_args;

#endif
