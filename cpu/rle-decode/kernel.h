/* Between the library's decoder and its loops for each instruction set. */
#ifndef RUNGS_CPU_RLE_DECODE_KERNEL_H
#define RUNGS_CPU_RLE_DECODE_KERNEL_H

#include "cpu/rle-decode/pieces.h"
#include "cpu/runtime/isa.h"
#include "suites/rle/elements.h"

typedef struct decode_kernel {
    void (*measure)(run_index *index, int block);
    void (*fill)(const run_index *index, const elem *values, elem *out, piece own, bool streaming);
} decode_kernel;

ISA_DECLARE(decode_kernel, TYPED(rle_decode_loops));

#endif
