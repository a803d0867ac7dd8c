/* A BDI stream: the records of core/bdi_line.h, in the frame of core/line_frame.h. */
#ifndef RUNGS_CORE_BDI_STREAM_H
#define RUNGS_CORE_BDI_STREAM_H

#include "core/bdi_line.h"
#include "core/line_frame.h"

/* The names by which BDI plugins know these parts of the frame. */
#define BDI_VERSION FRAME_VERSION
#define BDI_GROUP_LINES FRAME_GROUP_LINES
#define BDI_HEADER_WORDS FRAME_HEADER_WORDS
#define BDI_SHAPE_AT FRAME_SHAPE_AT
#define BDI_LENGTH_AT FRAME_LENGTH_AT
#define BDI_ENTRY_WORDS FRAME_ENTRY_WORDS
#define BDI_OFFSET_AT FRAME_OFFSET_AT
#define BDI_CHECKSUM_AT FRAME_CHECKSUM_AT
#define BDI_CODES_AT FRAME_CODES_AT
#define BDI_CODES_PER_WORD FRAME_CODES_PER_WORD
#define BDI_CODE_WORDS FRAME_CODE_WORDS
#define BDI_MAX_BYTES FRAME_MAX_BYTES
#define bdi_is_shape frame_is_shape
#define bdi_groups frame_groups
#define bdi_entry_at frame_entry_at
#define bdi_code_of frame_code_of
#define bdi_placed_code frame_placed_code
#define bdi_extent frame_extent
#define bdi_extent_of frame_extent_of
#define bdi_extent_is_inside frame_extent_is_inside
#define bdi_load_line frame_load_line
#define bdi_store_line frame_store_line
#define bdi_frame_fits frame_fits

RUNGS_INLINE void bdi_write_header(uint32_t *stream, uint64_t n, uint32_t line) {
    frame_write_header(BDI_MAGIC, stream, n, line);
}

RUNGS_INLINE bool bdi_frame_is_sound(const uint32_t *stream, uint64_t words, uint64_t n,
                                     uint32_t line) {
    return frame_is_sound(BDI_MAGIC, stream, words, n, line);
}

#endif
