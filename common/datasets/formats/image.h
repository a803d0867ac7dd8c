/* What the image formats share. */
#ifndef RUNGS_DATASETS_FORMATS_IMAGE_H
#define RUNGS_DATASETS_FORMATS_IMAGE_H

#include "datasets/formats/format.h"

/* The pixels that any file may claim, in a coding where blank areas take next to no bytes. */
enum { SMALL_PICTURE = 1 << 22 };

typedef struct palette {
    unsigned count;
    uint8_t colours[256][3];
} palette;

/* 1 if every colour is a grey, else 3. */
int palette_channels(const palette *colours);

/* Sets the shape and allocates the samples. `most_pixels` is all that the rest of the file could
 * describe, so a header that claims more costs no memory. */
bool allocate_image(loaded_file *file, uint64_t width, uint64_t height, int channels,
                    rungs_type type, uint64_t most_pixels, failure *why);

/* The samples start with a byte for each pixel, which this replaces by its colour. */
bool expand_palette(loaded_file *file, const palette *colours, failure *why);

/* From 0..maximum to the whole range of u8 or u16, to the nearest. */
static inline uint32_t scale_sample(uint32_t sample, uint32_t maximum, rungs_type type) {
    uint32_t full = type == RUNGS_U8 ? UINT8_MAX : UINT16_MAX;
    return maximum == full ? sample : (sample * full + maximum / 2) / maximum;
}

/* Of `bits` bits each, packed from the top of the byte down. */
static inline uint8_t packed_sample(const uint8_t *row, uint64_t x, unsigned bits) {
    return row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
}

#endif
