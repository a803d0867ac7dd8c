/* Fill a register with the run's value and store it whole, even where the run is shorter: the next
 * run covers the excess. Any run of up to 32 bytes is then one store, with no branch to mispredict.
 *
 * Work n/w + r for r runs, and the same depth. Long runs go as fast as one core writes memory. */
#include "cpu/rle-decode/avx2.h"

SIMD void rle_decode_avx2(rungs_rle_decode_args args, piece own) {
    uint64_t at = own.out.begin, run_end = own.run_start;
    for (uint64_t r = own.run; at < own.out.end; r++) {
        run_end += args.lengths[r];
        uint64_t stop = min_u64(run_end, own.out.end);
        if (stop + SIMD_BYTES <= own.out.end) {
            vector copies = _mm256_set1_epi8((char)args.values[r]);
            do
                vector_store(args.out + at, copies);
            while ((at += SIMD_BYTES) < stop);
        } else {
            memset(args.out + at, args.values[r], stop - at); /* no room for any excess */
        }
        at = stop;
    }
}

SIMD static rungs_status run(const rungs_call *call) {
    rungs_rle_decode_args args = call->rle_decode;
    uint64_t length = sum_lengths(args.lengths, (span){0, args.runs});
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
