/* The encoder's stages for each instruction set. Their job is a rungs_rle_encode_args. */
#ifndef RUNGS_CPU_RLE_ENCODE_KERNEL_H
#define RUNGS_CPU_RLE_ENCODE_KERNEL_H

#include "cpu/rle-encode/runs.h"
#include "cpu/runtime/isa.h"

typedef struct encode_kernel {
    pipeline_stages runs, unique; /* the second writes no lengths */
} encode_kernel;

ISA_DECLARE(encode_kernel, TYPED(rle_encode_stages));

#endif
