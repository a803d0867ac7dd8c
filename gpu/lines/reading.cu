#include "gpu/lines/reading.cuh"

namespace {

__global__ void check_frame(Packed packed, uint32_t magic, uint64_t n, uint32_t line,
                            uint32_t *sum) {
    packed.check_frame(magic, n, line);
    if (sum)
        *sum = 0;
}

} // namespace

Packed open_packed(uint32_t magic, const uint32_t *start, uint64_t words, uint64_t n, uint32_t line,
                   uint32_t *status, uint32_t *sum, cudaStream_t stream) {
    const Packed packed = packed_at(start, words, n, line, status);
    check_frame<<<1, 1, 0, stream>>>(packed, magic, n, line, sum);
    return packed;
}
