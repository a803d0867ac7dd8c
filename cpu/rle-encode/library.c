#include "cpu/rle-encode/kernel.h"
#include "cpu/runtime/arguments.h"

enum { FEW_ELEMENTS = 128 }; /* which a plain loop finishes before the writers would have opened */

rungs_status TYPED(rungs_rle_encode)(const elem *in, uint64_t n, elem *values, uint32_t *lengths,
                                     uint64_t *runs, int threads) {
    uint64_t bytes = n * sizeof(elem), length_count = lengths ? n : 0;
    if (!is_array(in, n, sizeof(elem)) || !is_array(values, n, sizeof(elem)) ||
        !is_array(lengths, length_count, sizeof *lengths) || !runs || threads < 0 ||
        overlap(in, bytes, values, bytes) ||
        overlap(in, bytes, lengths, length_count * sizeof *lengths))
        return RUNGS_BAD_ARGUMENT;

    rungs_rle_encode_args job = {(const uint8_t *)in, n, (uint8_t *)values, lengths, runs};
    if (n <= FEW_ELEMENTS && lengths) {
        *runs = encode_serial(job, (span){0, n}, START_OF_INPUT).total;
        return RUNGS_OK;
    }
    const encode_kernel *stages = ISA_BEST(TYPED(rle_encode_stages));
    pipeline plan = {
        lengths ? &stages->runs : &stages->unique, &job, in, n, sizeof(elem), START_OF_INPUT};
    *runs = pipeline_run(&plan, threads).total;
    return RUNGS_OK;
}

#if ELEM_BITS == 8
rungs_status rungs_rle_encode(const uint8_t *in, uint64_t n, uint8_t *values, uint32_t *lengths,
                              uint64_t *runs, int threads) {
    return rungs_rle_encode_u8(in, n, values, lengths, runs, threads);
}
#endif
