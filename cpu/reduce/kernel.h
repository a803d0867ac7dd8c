/* Between the library's reduction and its loop for each instruction set. */
#ifndef RUNGS_CPU_REDUCE_KERNEL_H
#define RUNGS_CPU_REDUCE_KERNEL_H

#include "core/operator.h"
#include "cpu/runtime/isa.h"
#include "cpu/runtime/span.h"

typedef struct reduce_kernel {
    carry (*total)(const elem *in, span piece, bool from_memory);
} reduce_kernel;

ISA_DECLARE(reduce_kernel, TYPED(reduce_loop));

#endif
