/* Compare 64 bytes with their right-hand neighbours at once, and gather the answers into the bits
 * of one number. Each set bit ends a run, so the loop visits runs and not bytes.
 *
 * Work n, depth n/w + r for r runs. Long runs go as fast as one core reads memory; short ones are
 * still written one at a time. */
#include "cpu/rle-encode/avx2.h"

#include <immintrin.h>

/* Bit i is set where in[i] equals in[i + 1], for 32 bytes. */
TARGET_AVX2 static inline uint64_t same_as_next(const uint8_t *in) {
    __m256i bytes = _mm256_loadu_si256((const void *)in);
    __m256i neighbours = _mm256_loadu_si256((const void *)(in + 1));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, neighbours));
}

TARGET_AVX2 summary rle_encode_avx2(rungs_rle_encode_args args, span part, summary written) {
    /* The input's last byte has no neighbour, so it is left to the serial loop. */
    uint64_t comparable = part.end - part.begin - (part.end == args.n && part.begin < args.n);
    span rest = {part.begin + comparable / 64 * 64, part.end};
    for (uint64_t i = part.begin; i < rest.begin; i += 64) {
        uint64_t ends = ~(same_as_next(args.in + i) | same_as_next(args.in + i + 32) << 32);
        /* tzcnt finds the lowest set bit, and blsr clears it. */
        for (; ends; ends = _blsr_u64(ends))
            write_run(&args, &written, i + _tzcnt_u64(ends) + 1);
    }
    return encode_serial(args, rest, written);
}

static rungs_status run(const rungs_call *call) {
    rungs_rle_encode_args args = call->rle_encode;
    *args.runs = rle_encode_avx2(args, (span){0, args.n}, START_OF_INPUT).total;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-encode",
    .name = "cpu/avx2",
    .idea =
        "Compare vectors of bytes with their neighbours, and visit only the places that differ.",
    .work = "n",
    .depth = "n/w + r",
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
