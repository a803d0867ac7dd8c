// A word codec in the decoder that all the line codecs share.
#include "gpu/words-decode/library.cuh"

#include "gpu/lines/decoding.cuh"
#include "gpu/words/codec.cuh"
#include "rungs_cuda.h"

rungs_status CODEC_NAME(, _decode_staged)(const line_decode_args &args, int threads,
                                          rungs_stream stream) {
    return decode_lines<WordCodec>(args, threads, stream);
}

rungs_status CODEC_NAME(rungs_cuda_, _decode)(const uint32_t *packed, uint64_t words, uint8_t *out,
                                              uint64_t n, uint32_t *status, rungs_stream stream) {
    return decode_lines<WordCodec>({packed, words, out, n, LINE_BYTES, status},
                                   USUAL_STAGING_THREADS, stream);
}
