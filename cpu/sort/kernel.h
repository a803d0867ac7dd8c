/* The steps of the library's sort that depend on the instruction set. */
#ifndef RUNGS_CPU_SORT_KERNEL_H
#define RUNGS_CPU_SORT_KERNEL_H

#include "cpu/runtime/isa.h"
#include "cpu/sort/splitters.h"

typedef struct sort_kernel {
    /* Writes these keys to their places on the guess that all ascend, or that all descend. Returns
     * false at the first sign that they do not. */
    bool (*copy_in_order)(const sort_job *job, span part, bool descending);
    /* Notes each key's bucket in `buckets`, and sets MOST_BUCKETS counts. */
    void (*classify)(const sort_job *job, span part, const splitter_tree *tree, uint8_t *buckets,
                     uint64_t *counts);
    /* Moves the keys and values, in order, to the places that start at places[bucket]. */
    void (*distribute)(const sort_job *job, span part, const uint8_t *buckets, int bucket_count,
                       const uint64_t *places);
    /* Sorts on one thread. The outputs may be the inputs, except for float keys with no values
     * where there is a sort_in_blocks. */
    void (*sort_piece)(const sort_job *job);
    /* Sorts keys that have no values. Null without vector instructions. */
    void (*sort_in_blocks)(const sort_job *job, const splitters *limits, int workers);
} sort_kernel;

#define KERNEL_DECLARE(name) ISA_DECLARE(sort_kernel, name)
KERNEL_DECLARE(TYPED(sort_kernel));

#endif
