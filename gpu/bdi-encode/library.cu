// BDI in the encoder that all the line codecs share.
#include "gpu/bdi-encode/library.cuh"

#include "gpu/bdi-encode/line.cuh"
#include "gpu/lines/encoding.cuh"

template <int SIZE>
struct BdiEncoder : Bdi<SIZE> {
    static constexpr int SPARE_WORDS = 0;

    __device__ static Choice choose(const uint32_t (&line)[SIZE], uint32_t *) {
        return choose_encoding(line);
    }

    __device__ static uint32_t pack(Choice choice, const uint32_t (&line)[SIZE], uint32_t *record) {
        return pack_line(choice, line, record);
    }
};

size_t encode_scratch_bytes(uint64_t n, EncodeTuning tuning) {
    return scratch_for_lines<BdiEncoder<16>>(n, tuning);
}

rungs_status encode_in_one_pass(const rungs_bdi_encode_args &args, EncodeTuning tuning,
                                void *scratch, rungs_stream stream) {
    return args.line == 64 ? encode_lines<BdiEncoder<16>>(args, tuning, scratch, stream)
                           : encode_lines<BdiEncoder<8>>(args, tuning, scratch, stream);
}

size_t rungs_cuda_bdi_encode_scratch(uint64_t n) {
    return encode_scratch_bytes(n, {});
}

rungs_status rungs_cuda_bdi_encode(const uint8_t *in, uint64_t n, uint32_t line, uint32_t *packed,
                                   uint64_t *words, void *scratch, size_t scratch_bytes,
                                   rungs_stream stream) {
    const line_encode_args args = {in, n, line, packed, words};
    if (rungs_status refused =
            check_encoding(args, scratch, scratch_bytes, rungs_cuda_bdi_encode_scratch(n)))
        return refused;
    return encode_in_one_pass(args, {}, scratch, stream);
}
