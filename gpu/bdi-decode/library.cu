// BDI in the decoder that all the line codecs share.
#include "gpu/bdi-decode/library.cuh"

#include "gpu/bdi/unpack.cuh"
#include "gpu/lines/decoding.cuh"

template <int SIZE>
struct BdiDecoder : Bdi<SIZE> {
    __device__ static Unpacked unpack(uint32_t code, const uint32_t *record,
                                      uint32_t (&line)[SIZE]) {
        return {unpack_line(code, record, line)};
    }
};

rungs_status decode_staged(const rungs_bdi_decode_args &args, int threads, rungs_stream stream) {
    return args.line == 64 ? decode_lines<BdiDecoder<16>>(args, threads, stream)
                           : decode_lines<BdiDecoder<8>>(args, threads, stream);
}

rungs_status rungs_cuda_bdi_decode(const uint32_t *packed, uint64_t words, uint8_t *out, uint64_t n,
                                   uint32_t line, uint32_t *status, rungs_stream stream) {
    return decode_staged({packed, words, out, n, line, status}, USUAL_STAGING_THREADS, stream);
}
