/* Between the library's decoder and its loops for each instruction set. */
#ifndef RUNGS_CPU_RLE_DECODE_KERNEL_H
#define RUNGS_CPU_RLE_DECODE_KERNEL_H

#include "cpu/rle-decode/pieces.h"
#include "cpu/runtime/isa.h"

typedef struct decode_kernel {
    void (*measure)(run_index *index, int block);
    void (*fill)(const run_index *index, const uint8_t *values, uint8_t *out, piece own,
                 bool streaming);
} decode_kernel;

ISA_DECLARE(decode_kernel, rle_decode_loops);

#endif
