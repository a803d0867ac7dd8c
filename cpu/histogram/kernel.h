/* Between the library's histogram and its loop for each instruction set. */
#ifndef RUNGS_CPU_HISTOGRAM_KERNEL_H
#define RUNGS_CPU_HISTOGRAM_KERNEL_H

#include "cpu/histogram/serial.h"
#include "cpu/histogram/tables.h"
#include "cpu/runtime/isa.h"

typedef struct histogram_kernel {
    /* Adds `count` samples, which are whole pixels, to one thread's tables. */
    void (*count)(const binning *rule, const elem *samples, size_t count, table_shape shape,
                  uint32_t *tables);
} histogram_kernel;

ISA_DECLARE(histogram_kernel, TYPED(histogram_loops));

#endif
