/* The arguments of `reduce-by-key`. rungs.h defines the answer. */
#ifndef RUNGS_REDUCE_BY_KEY_ARGUMENTS_H
#define RUNGS_REDUCE_BY_KEY_ARGUMENTS_H

#include "rungs.h"
#include "rungs_plugin.h"

typedef struct rungs_reduce_by_key_args {
    rungs_keys keys; /* .in and .out, of .size bytes each */
    const void *in;
    void *out; /* like keys.out, with room for n runs */
    uint64_t n;
    uint64_t *runs;
} rungs_reduce_by_key_args;

#endif
