#include "cpu/lines/library.h"

ISA_DECLARE(line_loops, bdi_loops);

rungs_status rungs_bdi_encode(const uint8_t *in, uint64_t n, uint32_t line, uint32_t *stream,
                              uint64_t *words, int threads) {
    const encode_job job = {in, n, line, stream};
    rungs_status status = start_encoding(BDI_MAGIC, &job, words, threads);
    if (status == RUNGS_OK)
        *words = lines_encode(ISA_BEST(bdi_loops), &job, threads);
    return status;
}

rungs_status rungs_bdi_decode(const uint32_t *stream, uint64_t words, uint8_t *out, uint64_t n,
                              uint32_t line, int threads) {
    const decode_job job = {stream, words, n, line, out};
    rungs_status status = start_decoding(BDI_MAGIC, &job, threads);
    return status ? status : lines_read(ISA_BEST(bdi_loops)->decode, &job, &(uint32_t){0}, threads);
}

rungs_status rungs_bdi_sum(const uint32_t *stream, uint64_t words, uint32_t *sum, uint64_t n,
                           uint32_t line, int threads) {
    const decode_job job = {stream, words, n, line};
    rungs_status status = sum ? start_reading(BDI_MAGIC, &job, threads) : RUNGS_BAD_ARGUMENT;
    return status ? status : lines_read(ISA_BEST(bdi_loops)->sum, &job, sum, threads);
}
