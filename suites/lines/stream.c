/* The library's functions that only look at a stream's frame. */
#include "core/line_frame.h"
#include "rungs.h"

static rungs_status describe(uint32_t magic, const uint32_t *stream, uint64_t words, uint64_t *n,
                             uint32_t *line) {
    if ((words && !stream) || !n || !line)
        return RUNGS_BAD_ARGUMENT;
    return frame_describe(magic, stream, words, n, line) ? RUNGS_OK : RUNGS_DAMAGED_INPUT;
}

uint64_t rungs_bdi_bound(uint64_t n, uint32_t line) {
    return frame_bound(n, line);
}

rungs_status rungs_bdi_describe(const uint32_t *stream, uint64_t words, uint64_t *n,
                                uint32_t *line) {
    return describe(BDI_MAGIC, stream, words, n, line);
}

uint64_t rungs_fpc_bound(uint64_t n) {
    return frame_bound(n, 64);
}

rungs_status rungs_fpc_describe(const uint32_t *stream, uint64_t words, uint64_t *n) {
    return describe(FPC_MAGIC, stream, words, n, &(uint32_t){0});
}

uint64_t rungs_cpack_bound(uint64_t n) {
    return frame_bound(n, 64);
}

rungs_status rungs_cpack_describe(const uint32_t *stream, uint64_t words, uint64_t *n) {
    return describe(CPACK_MAGIC, stream, words, n, &(uint32_t){0});
}
