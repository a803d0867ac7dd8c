/* Between the library's histogram and its loops for each instruction set. */
#ifndef RUNGS_CPU_HISTOGRAM_KERNEL_H
#define RUNGS_CPU_HISTOGRAM_KERNEL_H

#include <stdalign.h>
#include <stdatomic.h>

#include "cpu/histogram/serial.h"
#include "cpu/histogram/tables.h"
#include "cpu/runtime/isa.h"

/* Samples that threads claim a chunk at a time. */
typedef struct sample_supply {
    const elem *samples;
    uint64_t count, chunk_size; /* both in whole pixels' samples */
    alignas(CACHE_LINE) _Atomic uint64_t claimed;
} sample_supply;

typedef struct histogram_kernel {
    /* Adds to `counts`, with no tables between. */
    void (*count_directly)(const binning *rule, const elem *samples, uint64_t pixels,
                           uint64_t *counts);
    /* Counts chunks until there are none, and leaves the counts in the first table of each channel.
     * `own` is one thread's scratch. */
    void (*count_chunks)(const binning *rule, sample_supply *supply, table_shape shape, char *own);
} histogram_kernel;

ISA_DECLARE(histogram_kernel, TYPED(histogram_loops));

#endif
