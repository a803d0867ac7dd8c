/* The loop of cpu/avx2, which cpu/pthreads runs on every core. */
#ifndef RUNGS_CPU_RLE_DECODE_AVX2_H
#define RUNGS_CPU_RLE_DECODE_AVX2_H

#include "cpu/rle-decode/pieces.h"
#include "cpu/runtime/rung.h"

void rle_decode_avx2(rungs_rle_decode_args args, piece own);

#endif
