/* The pixels of a BMP: palette indices, plain or run-length coded, or bit fields. */
#include "datasets/formats/bmp_header.h"
#include "datasets/number.h"

static uint64_t row_stride(const bmp_header *header) {
    return ((uint64_t)header->width * header->bits + 31) / 32 * 4;
}

/* The first pixel of the file's y-th row, in a picture that has its top row first. */
static uint64_t row_start(const bmp_header *header, uint64_t y) {
    return (header->top_down ? y : header->height - 1 - y) * header->width;
}

static uint64_t most_pixels(const bmp_header *header, uint64_t bytes) {
    /* Codes can also skip pixels, so a small picture may be almost all background. */
    enum { LONGEST_RUN = 255 };
    if (header->run_length_coded)
        return bytes / 2 * LONGEST_RUN + SMALL_PICTURE;
    /* Some writers leave out the last row's padding. */
    uint64_t last_row = ((uint64_t)header->width * header->bits + 7) / 8;
    if (header->width == 0 || bytes < last_row)
        return 0;
    return ((bytes - last_row) / row_stride(header) + 1) * header->width;
}

static void read_indices(const bmp_header *header, const uint8_t *rows, uint8_t *indices) {
    for (uint64_t y = 0; y < header->height; y++) {
        uint8_t *out = indices + row_start(header, y);
        const uint8_t *row = rows + y * row_stride(header);
        for (uint64_t x = 0; x < header->width; x++)
            out[x] = packed_sample(row, x, header->bits);
    }
}

static void read_fields(const bmp_header *header, const uint8_t *rows, array out) {
    size_t pixel_bytes = header->bits / 8;
    for (uint64_t y = 0; y < header->height; y++) {
        uint64_t next = 3 * row_start(header, y);
        const uint8_t *row = rows + y * row_stride(header);
        for (uint64_t x = 0; x < header->width; x++) {
            uint32_t pixel = little_endian(row + x * pixel_bytes, pixel_bytes);
            for (int c = 0; c < 3; c++) {
                bit_field field = header->fields[c];
                uint32_t sample = pixel >> field.shift & field.maximum;
                sample = sample ? scale_sample(sample, field.maximum, out.type) : 0;
                put_number(out.type, out.values, next++, whole_number(false, sample));
            }
        }
    }
}

typedef struct pen {
    const bmp_header *header;
    uint8_t *indices;
    uint64_t x, y;
} pen;

/* Writers may code a row's padding too. A run repeats the one byte at `codes`. */
static bool draw(pen *at, const uint8_t *codes, unsigned count, bool is_run) {
    const bmp_header *header = at->header;
    if (at->y >= header->height || at->x + count > row_stride(header) * 8 / header->bits)
        return false;
    uint8_t *row = at->indices + row_start(header, at->y);
    for (unsigned i = 0; i < count && at->x + i < header->width; i++)
        row[at->x + i] = packed_sample(codes, is_run ? i % (8 / header->bits) : i, header->bits);
    at->x += count;
    return true;
}

/* Each code is a count and an index, or a zero and an escape. Skipped pixels get colour 0. */
static bool read_runs(pen at, const uint8_t *code, const uint8_t *end, failure *why) {
    enum { END_OF_ROW, END_OF_PICTURE, MOVE };
    const bmp_header *header = at.header;
    memset(at.indices, 0, (size_t)header->width * header->height);
    while (end - code >= 2) {
        unsigned count = code[0], escape = code[1];
        code += 2;
        ptrdiff_t operand_bytes = count || escape < MOVE ? 0
                                  : escape == MOVE       ? 2
                                                         : (escape * header->bits + 15) / 16 * 2;
        if (end - code < operand_bytes)
            break;
        if (count || escape > MOVE) {
            if (!(count ? draw(&at, code - 1, count, true) : draw(&at, code, escape, false)))
                return fail(why, "corrupt BMP: a run leaves the picture");
        } else if (escape == END_OF_PICTURE) {
            return true;
        } else {
            at.x = escape == MOVE ? at.x + code[0] : 0;
            at.y += escape == MOVE ? code[1] : 1;
        }
        code += operand_bytes;
    }
    return at.y + (at.x >= header->width) >= header->height ||
           fail(why, "truncated: it ends before the BMP's last row");
}

static bool read_bmp(source *in, const load_request *request, loaded_file *file, failure *why) {
    (void)request;
    bmp_header header;
    if (!source_hold_all(in, why) || !read_bmp_header(in, &header, why))
        return false;
    bool indexed = header.bits <= 8;
    uint32_t deepest =
        header.fields[0].maximum | header.fields[1].maximum | header.fields[2].maximum;
    if (!allocate_image(file, header.width, header.height,
                        indexed ? palette_channels(&header.colours) : 3,
                        deepest > UINT8_MAX ? RUNGS_U16 : RUNGS_U8,
                        most_pixels(&header, in->held - header.pixel_offset), why))
        return false;

    const uint8_t *pixels = in->bytes + header.pixel_offset;
    if (!indexed) {
        if (deepest != UINT8_MAX)
            note_choice(file, "bit fields scaled to %s", rungs_type_name(file->data.type));
        read_fields(&header, pixels, file->data);
        return true;
    }
    if (!header.run_length_coded)
        read_indices(&header, pixels, file->data.values);
    else if (!read_runs((pen){&header, file->data.values}, pixels, in->bytes + in->held, why))
        return false;
    return expand_palette(file, &header.colours, why);
}

const file_format BMP_FORMAT = {"bmp", "image", "bmp dib ", has_bmp_header, read_bmp};
