/* Compare 64 bytes with their right-hand neighbours at once (ends_in_line in ends.h). Each set bit
 * of the result ends a run, so the loop visits runs and not bytes.
 *
 * Work n, depth n/w + r for r runs. Long runs go as fast as one core reads memory; short ones are
 * still written one at a time. */
#include "cpu/rle-encode/avx2.h"

SIMD summary rle_encode_avx2(rungs_rle_encode_args args, span part, summary written) {
    span rest = {end_of_lines(part, args.n), part.end};
    for (uint64_t line = part.begin; line < rest.begin; line += CACHE_LINE)
        for (uint64_t ends = ends_in_line(args.in + line); ends; ends &= ends - 1)
            write_run(&args, &written, first_end(line, ends));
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
