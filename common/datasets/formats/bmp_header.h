/* The headers of BMP files: Windows versions 3 to 5, and OS/2 versions 1 and 2. */
#ifndef RUNGS_DATASETS_FORMATS_BMP_HEADER_H
#define RUNGS_DATASETS_FORMATS_BMP_HEADER_H

#include "datasets/formats/image.h"

typedef struct bit_field {
    unsigned shift;
    uint32_t maximum; /* 0 where a colour has no bits */
} bit_field;

typedef struct bmp_header {
    uint32_t width, height;
    unsigned bits; /* of a pixel */
    bool top_down, run_length_coded;
    palette colours;     /* for 8 bits or fewer */
    bit_field fields[3]; /* for more: red, green, blue */
    size_t pixel_offset; /* within the file */
} bmp_header;

bool has_bmp_header(const source *in);

/* The whole file must be held. */
bool read_bmp_header(const source *in, bmp_header *header, failure *why);

#endif
