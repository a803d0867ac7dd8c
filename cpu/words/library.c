#include "cpu/lines/library.h"
#include "suites/words/codec.h"

#include "core/word_group.h"

ISA_DECLARE(line_loops, CODEC_NAME(, _loops));

/* So few lines would leave most of a batch idle, and are done sooner one at a time. */
enum { FEW_TO_ENCODE = 20 * LINE_BYTES, FEW_TO_DECODE = 12 * LINE_BYTES };

rungs_status CODEC_NAME(rungs_, _encode)(const uint8_t *in, uint64_t n, uint32_t *stream,
                                         uint64_t *words, int threads) {
    const encode_job job = {in, n, LINE_BYTES, stream};
    rungs_status status = start_encoding(CODEC_MAGIC, &job, words, threads);
    if (status != RUNGS_OK)
        return status;
    if (n > 0 && n <= FEW_TO_ENCODE)
        *words = encode_group((line_encode_args){in, n, LINE_BYTES, stream}, 0, frame_entry_at(1));
    else
        *words = lines_encode(ISA_BEST(CODEC_NAME(, _loops)), &job, threads);
    return RUNGS_OK;
}

rungs_status CODEC_NAME(rungs_, _decode)(const uint32_t *stream, uint64_t words, uint8_t *out,
                                         uint64_t n, int threads) {
    const decode_job job = {stream, words, n, LINE_BYTES, out};
    rungs_status status = start_decoding(CODEC_MAGIC, &job, threads);
    if (status != RUNGS_OK)
        return status;
    if (n == 0 || n > FEW_TO_DECODE)
        return lines_read(ISA_BEST(CODEC_NAME(, _loops))->decode, &job, &(uint32_t){0}, threads);
    return decode_group((line_decode_args){stream, words, out, n, LINE_BYTES}, 0, 1)
               ? RUNGS_OK
               : RUNGS_DAMAGED_INPUT;
}
