/* Between the arithmetic ceiling and its loop for each instruction set. */
#ifndef RUNGS_CPU_ARITHMETIC_KERNEL_H
#define RUNGS_CPU_ARITHMETIC_KERNEL_H

#include <stdint.h>

#include "cpu/runtime/isa.h"

typedef struct arithmetic_kernel {
    /* Does that many steps of arithmetic_work, and returns their share of its checksum. */
    uint32_t (*step)(uint64_t pairs, float one);
} arithmetic_kernel;

ISA_DECLARE(arithmetic_kernel, arithmetic_loop);

#endif
