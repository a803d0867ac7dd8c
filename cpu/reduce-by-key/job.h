/* Between the library's reduction by key and its stages for each instruction set. */
#ifndef RUNGS_CPU_REDUCE_BY_KEY_JOB_H
#define RUNGS_CPU_REDUCE_BY_KEY_JOB_H

#include <string.h>

#include "core/operator.h"
#include "cpu/runtime/isa.h"
#include "cpu/runtime/pipeline.h"
#include "rungs.h"

typedef struct keyed_job {
    rungs_keys keys;
    const elem *in;
    elem *out;
    uint64_t n;
    bool streaming;
} keyed_job;

ISA_DECLARE(pipeline_stages, TYPED(reduce_by_key_stages));

/* A summary counts the runs that have ended, and then holds the values after them, combined. */
_Static_assert(sizeof(uint64_t) + sizeof(carry) <= sizeof(summary),
               "an element has at most 16 bytes");

static inline summary summary_of_runs(uint64_t runs, carry open) {
    summary packed = {.total = runs};
    memcpy((char *)&packed + sizeof runs, &open, sizeof open);
    return packed;
}

static inline carry open_run_of(summary packed) {
    carry open;
    memcpy(&open, (const char *)&packed + sizeof packed.total, sizeof open);
    return open;
}

#endif
