#include "cpu/lines/library.h"

ISA_DECLARE(line_loops, bdi_loops);

rungs_status rungs_bdi_encode(const uint8_t *in, uint64_t n, uint32_t line, uint32_t *stream,
                              uint64_t *words, int threads) {
    return lines_encode(ISA_BEST(bdi_loops), (encode_job){in, n, line, stream}, words, threads);
}

rungs_status rungs_bdi_decode(const uint32_t *stream, uint64_t words, uint8_t *out, uint64_t n,
                              uint32_t line, int threads) {
    return lines_decode(ISA_BEST(bdi_loops), (decode_job){stream, words, n, line, out}, threads);
}

rungs_status rungs_bdi_sum(const uint32_t *stream, uint64_t words, uint32_t *sum, uint64_t n,
                           uint32_t line, int threads) {
    return lines_sum(ISA_BEST(bdi_loops), (decode_job){stream, words, n, line}, sum, threads);
}
