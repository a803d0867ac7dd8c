/* PNG, through libpng. Its simplified interface would apply gamma, so this uses the full one. */
#include <png.h>
#include <string.h>

#include "datasets/formats/image.h"

typedef struct png_input {
    const source *in;
    uint64_t offset;
    failure *why;
} png_input;

static bool has_png_signature(const source *in) {
    return source_has(in, 0, "\x89PNG", 4);
}

static void on_error(png_structp png, const char *message) {
    png_input *input = png_get_error_ptr(png);
    describe_failure(input->why, "corrupt PNG: %s", message);
    png_longjmp(png, 1);
}

/* Warnings concern what we ignore anyway, such as colour profiles. */
static void on_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep out, size_t length) {
    png_input *input = png_get_io_ptr(png);
    bool ok = length <= input->in->length - input->offset
                  ? source_copy(input->in, input->offset, length, out, input->why)
                  : fail(input->why, "truncated: it ends before the PNG does");
    if (!ok)
        png_longjmp(png, 1);
    input->offset += length;
}

static palette read_palette(png_structp png, png_infop info) {
    png_colorp entries = NULL;
    int count = 0;
    png_get_PLTE(png, info, &entries, &count);
    palette colours = {(unsigned)count};
    for (int i = 0; i < count; i++)
        memcpy(colours.colours[i], (uint8_t[]){entries[i].red, entries[i].green, entries[i].blue},
               3);
    return colours;
}

static void read_rows(png_structp png, png_infop info, uint8_t *samples) {
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        png_set_packing(png);
    else if (png_get_bit_depth(png, info) < 8)
        png_set_expand_gray_1_2_4_to_8(png);
    png_set_strip_alpha(png);
    png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    size_t row_bytes = png_get_rowbytes(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < png_get_image_height(png, info); y++)
            png_read_row(png, samples + y * row_bytes, NULL);
    png_read_end(png, NULL);
}

static bool decode(png_structp png, png_infop info, png_input *input, loaded_file *file) {
    enum { BEST_DEFLATE_RATIO = 1032 };
    png_set_read_fn(png, input, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    /* Such as a wrong checksum of the pixels, or more of them than the header says. */
    png_set_benign_errors(png, 0);

    unsigned colour_type = png_get_color_type(png, info), depth = png_get_bit_depth(png, info);
    bool indexed = colour_type == PNG_COLOR_TYPE_PALETTE;
    palette colours = read_palette(png, info);
    int channels = indexed                              ? palette_channels(&colours)
                   : colour_type & PNG_COLOR_MASK_COLOR ? 3
                                                        : 1;
    uint64_t most_pixels =
        input->in->length * BEST_DEFLATE_RATIO * 8 / (depth * png_get_channels(png, info));
    if (!allocate_image(file, png_get_image_width(png, info), png_get_image_height(png, info),
                        channels, depth == 16 ? RUNGS_U16 : RUNGS_U8, most_pixels, input->why))
        return false;
    if (colour_type & PNG_COLOR_MASK_ALPHA)
        note_choice(file, "alpha ignored");
    if (depth < 8 && !indexed)
        note_choice(file, "%u-bit samples scaled to 8", depth);
    read_rows(png, info, file->data.values);
    return !indexed || expand_palette(file, &colours, input->why);
}

static bool decode_or_catch(png_structp png, png_infop info, png_input *input, loaded_file *file) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return decode(png, info, input, file);
}

static bool read_png(source *in, const load_request *request, loaded_file *file, failure *why) {
    (void)request;
    png_input input = {in, 0, why};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &input, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool ok = info ? decode_or_catch(png, info, &input, file) : fail(why, "libpng cannot start");
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

const file_format PNG_FORMAT = {"png", "image", "png ", has_png_signature, read_png};
