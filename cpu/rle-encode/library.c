#include "cpu/rle-encode/kernel.h"
#include "cpu/runtime/arguments.h"

rungs_status rungs_rle_encode(const uint8_t *in, uint64_t n, uint8_t *values, uint32_t *lengths,
                              uint64_t *runs, int threads) {
    if (!is_array(in, n, 1) || !is_array(values, n, 1) || !is_array(lengths, n, sizeof *lengths) ||
        !runs || threads < 0 || overlap(in, n, values, n) ||
        overlap(in, n, lengths, n * sizeof *lengths))
        return RUNGS_BAD_ARGUMENT;

    rungs_rle_encode_args job = {in, n, values, lengths, runs};
    pipeline plan = {ISA_BEST(rle_encode_stages), &job, in, n, 1, START_OF_INPUT};
    *runs = pipeline_run(&plan, threads).total;
    return RUNGS_OK;
}
