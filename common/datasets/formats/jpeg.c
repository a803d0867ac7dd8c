/* JPEG, through libjpeg-turbo. */
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

#include "datasets/formats/image.h"

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    failure *why;
} decoder;

/* Three bytes could be chance, so the first segment must also lead to a second. */
static bool has_jpeg_signature(const source *in) {
    if (!source_has(in, 0, "\xff\xd8\xff", 3) || in->held < 6 || in->bytes[3] < 0xc0)
        return false;
    return source_has(in, 4 + big_endian(in->bytes + 4, 2), "\xff", 1) ||
           source_has(in, 6, "JFIF", 4) || source_has(in, 6, "Exif", 4);
}

static void on_error(j_common_ptr jpeg) {
    decoder *state = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        describe_failure(state->why, "truncated: it ends before the JPEG does");
    else
        describe_failure(state->why, "cannot read this JPEG: %s", message);
    longjmp(state->escape, 1);
}

/* libjpeg only warns of damaged data, and goes on with pixels that it makes up. */
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL)
        on_error(jpeg);
}

/* A Huffman-coded block takes at least a bit. Arithmetic coding has no such floor. */
static uint64_t most_pixels(const struct jpeg_decompress_struct *jpeg, uint64_t bytes) {
    uint64_t block_pixels = (uint64_t)DCTSIZE2 * jpeg->max_h_samp_factor * jpeg->max_v_samp_factor /
                            (jpeg->comp_info[0].h_samp_factor * jpeg->comp_info[0].v_samp_factor);
    return jpeg->arith_code ? UINT64_MAX : 8 * bytes * block_pixels;
}

static bool decode(decoder *state, const source *in, loaded_file *file) {
    struct jpeg_decompress_struct *jpeg = &state->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, in->bytes, in->held);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space != JCS_GRAYSCALE && jpeg->out_color_space != JCS_RGB)
        return fail(state->why,
                    "JPEGs in CMYK or other colour spaces are not supported; convert it to RGB");
    int channels = jpeg->out_color_space == JCS_RGB ? 3 : 1;
    if (!allocate_image(file, jpeg->image_width, jpeg->image_height, channels, TYPE_U8,
                        most_pixels(jpeg, in->length), state->why))
        return false;

    jpeg_start_decompress(jpeg);
    size_t row_bytes = (size_t)jpeg->output_width * (size_t)channels;
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = (JSAMPROW)file->data.values + jpeg->output_scanline * row_bytes;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_decompress(jpeg);
    return true;
}

static bool decode_or_catch(decoder *state, const source *in, loaded_file *file) {
    if (setjmp(state->escape))
        return false;
    return decode(state, in, file);
}

static bool read_jpeg(source *in, const load_request *request, loaded_file *file, failure *why) {
    (void)request;
    decoder state = {.why = why};
    state.jpeg.client_data = &state;
    state.jpeg.err = jpeg_std_error(&state.errors);
    state.errors.error_exit = on_error;
    state.errors.emit_message = on_message;
    bool ok = source_hold_all(in, why) && decode_or_catch(&state, in, file);
    jpeg_destroy_decompress(&state.jpeg);
    return ok;
}

const file_format JPEG_FORMAT = {"jpeg", "image", "jpg jpeg jpe jfif ", has_jpeg_signature,
                                 read_jpeg};
