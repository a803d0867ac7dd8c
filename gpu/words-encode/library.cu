// A word codec in the encoder that all the line codecs share.
#include "gpu/words-encode/library.cuh"

#include "gpu/lines/encoding.cuh"
#include "gpu/words/codec.cuh"
#include "rungs_cuda.h"

size_t CODEC_NAME(, _scratch_bytes)(uint64_t n, EncodeTuning tuning) {
    return scratch_for_lines<WordCodec>(n, tuning);
}

rungs_status CODEC_NAME(, _encode_in_one_pass)(const line_encode_args &args, EncodeTuning tuning,
                                               void *scratch, rungs_stream stream) {
    return encode_lines<WordCodec>(args, tuning, scratch, stream);
}

size_t CODEC_NAME(rungs_cuda_, _encode_scratch)(uint64_t n) {
    return scratch_for_lines<WordCodec>(n, {});
}

rungs_status CODEC_NAME(rungs_cuda_, _encode)(const uint8_t *in, uint64_t n, uint32_t *packed,
                                              uint64_t *words, void *scratch, size_t scratch_bytes,
                                              rungs_stream stream) {
    const line_encode_args args = {in, n, LINE_BYTES, packed, words};
    if (rungs_status refused =
            check_encoding(args, scratch, scratch_bytes, scratch_for_lines<WordCodec>(n, {})))
        return refused;
    return encode_lines<WordCodec>(args, {}, scratch, stream);
}
