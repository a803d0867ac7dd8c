#include "core/bdi_stream.h"
#include "rungs.h"

uint64_t rungs_bdi_bound(uint64_t n, uint32_t line) {
    return bdi_is_shape(n, line) ? bdi_entry_at(bdi_groups(n, line)) + round_up(n, line) / 4 : 0;
}

rungs_status rungs_bdi_describe(const uint32_t *stream, uint64_t words, uint64_t *n,
                                uint32_t *line) {
    if ((words && !stream) || !n || !line)
        return RUNGS_BAD_ARGUMENT;
    if (words < BDI_HEADER_WORDS)
        return RUNGS_DAMAGED_INPUT;
    uint64_t length = bdi_get(stream + BDI_LENGTH_AT, 0, 8);
    uint32_t bytes = stream[BDI_SHAPE_AT] >> 16;
    if (!bdi_is_shape(length, bytes) || !bdi_frame_is_sound(stream, words, length, bytes))
        return RUNGS_DAMAGED_INPUT;
    *n = length;
    *line = bytes;
    return RUNGS_OK;
}
