/* The loop of cpu/avx2, which cpu/pthreads runs on every core. */
#ifndef RUNGS_CPU_RLE_ENCODE_AVX2_H
#define RUNGS_CPU_RLE_ENCODE_AVX2_H

#include "cpu/rle-encode/runs.h"
#include "cpu/runtime/rung.h"

/* Writes the runs that end in a part, after those already `written`, and returns the new state. */
summary rle_encode_avx2(rungs_rle_encode_args args, span part, summary written);

#endif
