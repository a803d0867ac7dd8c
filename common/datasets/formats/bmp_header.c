#include "datasets/formats/bmp_header.h"

#include <string.h>

#include "core/portable.h"

/* Offsets in the file. */
enum {
    AT_PIXEL_OFFSET = 10,
    AT_INFO = 14,
    AT_WIDTH = 18,
    AT_HEIGHT = 22,
    AT_BITS = 28,
    AT_COMPRESSION = 30,
    AT_COLOUR_COUNT = 46,
    AT_MASKS = 54,
    MASKS_END = 66
};
enum { AT_OS2_HEIGHT = 20, AT_OS2_BITS = 24 };

/* Sizes of the information header. OS/2 2 may cut its own anywhere from 16 to 64 bytes. */
enum { OS2_1_INFO = 12, OS2_2_SHORTEST = 16, OS2_2_INFO = 64, V4_INFO = 108, V5_INFO = 124 };

enum { PLAIN, RLE8, RLE4, BIT_FIELDS, EMBEDDED_JPEG, EMBEDDED_PNG, ALPHA_BIT_FIELDS };

static uint32_t info_size(const source *in) {
    return little_endian(in->bytes + AT_INFO, 4);
}

bool has_bmp_header(const source *in) {
    if (!source_has(in, 0, "BM", 2) || in->held < AT_WIDTH)
        return false;
    uint32_t size = info_size(in);
    return size == OS2_1_INFO || (size >= OS2_2_SHORTEST && size <= OS2_2_INFO) ||
           size == V4_INFO || size == V5_INFO;
}

/* Zero where the header is too short to have the field. */
static uint32_t info_field(const source *in, size_t offset, size_t bytes) {
    return offset + bytes <= AT_INFO + info_size(in) ? little_endian(in->bytes + offset, bytes) : 0;
}

static bool read_geometry(const source *in, bmp_header *header, failure *why) {
    if (info_size(in) == OS2_1_INFO) {
        header->width = info_field(in, AT_WIDTH, 2);
        header->height = info_field(in, AT_OS2_HEIGHT, 2);
        header->bits = info_field(in, AT_OS2_BITS, 2);
    } else {
        uint32_t height = info_field(in, AT_HEIGHT, 4);
        header->top_down = height > INT32_MAX;
        header->width = info_field(in, AT_WIDTH, 4);
        header->height = header->top_down ? -height : height;
        header->bits = info_field(in, AT_BITS, 2);
    }
    unsigned bits = header->bits;
    return bits == 1 || bits == 2 || bits == 4 || bits == 8 || bits == 16 || bits == 24 ||
           bits == 32 || fail(why, "BMPs with %u bits a pixel are not supported", bits);
}

static bool read_palette(const source *in, bmp_header *header, failure *why) {
    size_t start = AT_INFO + info_size(in), entry = info_size(in) == OS2_1_INFO ? 3 : 4;
    uint64_t stated = info_field(in, AT_COLOUR_COUNT, 4), most = 1U << header->bits;
    header->colours.count = (unsigned)min_u64(stated ? min_u64(stated, most) : most,
                                              (header->pixel_offset - start) / entry);
    for (unsigned i = 0; i < header->colours.count; i++) {
        const uint8_t *bgr = in->bytes + start + i * entry;
        memcpy(header->colours.colours[i], (uint8_t[]){bgr[2], bgr[1], bgr[0]}, 3);
    }
    return header->colours.count > 0 || fail(why, "corrupt BMP: its palette is missing");
}

static bool read_fields(const source *in, bool stated, bmp_header *header, failure *why) {
    if (stated && header->pixel_offset < MASKS_END)
        return fail(why, "corrupt BMP: its colour masks are missing");
    unsigned usual_bits = header->bits == 16 ? 5 : 8;
    for (unsigned c = 0; c < 3; c++) {
        uint32_t mask = stated ? little_endian(in->bytes + AT_MASKS + 4 * c, 4)
                               : ((1U << usual_bits) - 1) << (usual_bits * (2 - c));
        unsigned shift = mask ? (unsigned)__builtin_ctz(mask) : 0;
        uint32_t maximum = mask >> shift;
        if ((maximum & (maximum + 1)) || (uint64_t)mask >> header->bits)
            return fail(why, "corrupt BMP: %#x is not a colour mask", mask);
        if (maximum > UINT16_MAX)
            return fail(why, "BMPs with more than 16 bits a colour are not supported");
        header->fields[c] = (bit_field){shift, maximum};
    }
    return true;
}

bool read_bmp_header(const source *in, bmp_header *header, failure *why) {
    *header = (bmp_header){0};
    if (!has_bmp_header(in))
        return fail(why, "truncated or corrupt: it has no BMP header");
    header->pixel_offset = little_endian(in->bytes + AT_PIXEL_OFFSET, 4);
    if (header->pixel_offset < AT_INFO + info_size(in))
        return fail(why, "corrupt BMP: its pixels start inside its header");
    if (header->pixel_offset > in->held)
        return fail(why, "truncated: it ends before the BMP's pixels start");

    uint32_t compression = info_field(in, AT_COMPRESSION, 4);
    if (compression == EMBEDDED_JPEG || compression == EMBEDDED_PNG)
        return fail(why, "BMPs that hold a JPEG, a PNG or RLE24 are not supported");
    if (!read_geometry(in, header, why))
        return false;
    unsigned bits = header->bits;
    header->run_length_coded =
        (compression == RLE8 && bits == 8) || (compression == RLE4 && bits == 4);
    bool masked = (compression == BIT_FIELDS || compression == ALPHA_BIT_FIELDS) && bits > 8;
    if (compression != PLAIN && !header->run_length_coded && !masked)
        return fail(why, "BMP compression %u with %u bits a pixel is not supported", compression,
                    bits);
    return bits <= 8 ? read_palette(in, header, why) : read_fields(in, masked, header, why);
}
