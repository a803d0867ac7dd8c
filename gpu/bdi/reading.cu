#include "gpu/bdi/reading.cuh"

namespace {

__global__ void check_frame(Packed packed, uint64_t n, uint32_t line, uint32_t *sum) {
    *packed.status =
        bdi_frame_is_sound(packed.start, packed.words, n, line) ? RUNGS_OK : RUNGS_DAMAGED_INPUT;
    if (sum)
        *sum = 0;
}

} // namespace

Packed open_packed(const uint32_t *start, uint64_t words, uint64_t n, uint32_t line,
                   uint32_t *status, uint32_t *sum, cudaStream_t stream) {
    const Packed packed = {start, words, bdi_frame_fits(words, n, line) ? bdi_groups(n, line) : 0,
                           status};
    check_frame<<<1, 1, 0, stream>>>(packed, n, line, sum);
    return packed;
}
