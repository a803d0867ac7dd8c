/* Fill a register with the run's value and store it whole, even where the run is shorter: the next
 * run covers the excess. Any run of up to 32 bytes is then one store, with no branch to mispredict.
 *
 * Work n/w + r for r runs, and the same depth. Long runs go as fast as one core writes memory. */
#include "cpu/rle-decode/avx2.h"

#include <immintrin.h>
#include <string.h>

TARGET_AVX2 void rle_decode_avx2(rungs_rle_decode_args args, piece own) {
    uint64_t at = own.out.begin, run_end = own.run_start;
    for (uint64_t r = own.run; at < own.out.end; r++) {
        run_end += args.lengths[r];
        uint64_t stop = min_u64(run_end, own.out.end);
        if (stop + sizeof(__m256i) <= own.out.end) {
            __m256i copies = _mm256_set1_epi8((char)args.values[r]);
            do
                _mm256_storeu_si256((void *)(args.out + at), copies);
            while ((at += sizeof copies) < stop);
        } else {
            memset(args.out + at, args.values[r], stop - at); /* no room for any excess */
        }
        at = stop;
    }
}

/* The lengths are added first, to see that the output fits. Each is widened to 64 bits. */
TARGET_AVX2 static uint64_t output_length(const uint32_t *lengths, uint64_t runs) {
    __m256i sums = _mm256_setzero_si256();
    uint64_t r = 0, lanes[4];
    for (; r + 8 <= runs; r += 8) {
        __m256i low = _mm256_cvtepu32_epi64(_mm_loadu_si128((const void *)(lengths + r)));
        __m256i high = _mm256_cvtepu32_epi64(_mm_loadu_si128((const void *)(lengths + r + 4)));
        sums = _mm256_add_epi64(sums, _mm256_add_epi64(low, high));
    }
    _mm256_storeu_si256((void *)lanes, sums);
    return lanes[0] + lanes[1] + lanes[2] + lanes[3] + sum_lengths(lengths, (span){r, runs});
}

static rungs_status run(const rungs_call *call) {
    rungs_rle_decode_args args = call->rle_decode;
    uint64_t length = output_length(args.lengths, args.runs);
    if (report_length(&args, length))
        rle_decode_avx2(args, (piece){.out = {0, length}});
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "cpu/avx2",
    .idea = "Store whole vectors of each run's value, and let the next run cover the excess.",
    .work = "n/w + r",
    .depth = "n/w + r",
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
