#include "cpu/words/short.h"

#include "core/word_group.h"
#include "rungs.h"

ISA_DECLARE(line_loops, CODEC_NAME(, _loops));

uint64_t CODEC_NAME(, _encode_short)(const encode_job *job) {
    return encode_group((line_encode_args){job->in, job->n, job->line, job->stream}, 0,
                        frame_entry_at(1));
}

bool CODEC_NAME(, _decode_short)(const decode_job *job, span groups, uint32_t *sum) {
    (void)groups, (void)sum;
    return decode_group((line_decode_args){job->stream, job->words, job->out, job->n, job->line}, 0,
                        1);
}

rungs_status CODEC_NAME(rungs_, _encode)(const uint8_t *in, uint64_t n, uint32_t *stream,
                                         uint64_t *words, int threads) {
    return lines_encode(ISA_BEST(CODEC_NAME(, _loops)), (encode_job){in, n, LINE_BYTES, stream},
                        words, threads);
}

rungs_status CODEC_NAME(rungs_, _decode)(const uint32_t *stream, uint64_t words, uint8_t *out,
                                         uint64_t n, int threads) {
    return lines_decode(ISA_BEST(CODEC_NAME(, _loops)),
                        (decode_job){stream, words, n, LINE_BYTES, out}, threads);
}
