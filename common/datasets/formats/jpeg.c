/* JPEG, through libjpeg-turbo. */
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "core/portable.h"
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

/* libjpeg only warns of damaged data, and goes on with pixels that it makes up. Stray bytes are a
 * sign of that only once the pixels have begun. */
static void on_message(j_common_ptr jpeg, int level) {
    const decoder *state = jpeg->client_data;
    int code = jpeg->err->msg_code;
    bool padding = code == JWRN_EXTRANEOUS_DATA && state->jpeg.input_scan_number == 0;
    if (level < 0 && !padding && code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL)
        on_error(jpeg);
}

/* Up to the next marker that is not a restart. */
static size_t first_scan_bytes(const struct jpeg_source_mgr *unread) {
    const uint8_t *start = unread->next_input_byte, *end = start + unread->bytes_in_buffer;
    for (const uint8_t *at = start; (at = memchr(at, 0xff, (size_t)(end - at))) && ++at < end;)
        if (*at != 0 && *at != 0xff && (*at & ~7) != JPEG_RST0)
            return (size_t)(at - start);
    return unread->bytes_in_buffer;
}

/* If each block of the first scan's components took a single bit. */
static uint64_t pixels_in(const struct jpeg_decompress_struct *jpeg, uint64_t bytes) {
    uint64_t blocks = 0;
    for (int c = 0; c < jpeg->comps_in_scan; c++)
        blocks +=
            (uint64_t)jpeg->cur_comp_info[c]->h_samp_factor * jpeg->cur_comp_info[c]->v_samp_factor;
    return 8 * bytes * DCTSIZE2 * jpeg->max_h_samp_factor * jpeg->max_v_samp_factor /
           max_u64(blocks, 1);
}

/* Huffman coding takes at least a bit a block. Arithmetic coding has no such floor, and decodes
 * zeros for ever once its bytes run out, so it gets a limit instead. */
static bool allocate_picture(const struct jpeg_decompress_struct *jpeg, int channels,
                             loaded_file *file, failure *why) {
    uint64_t width = jpeg->image_width, height = jpeg->image_height;
    if (jpeg->arith_code &&
        width * height > max_u64(SMALL_PICTURE, pixels_in(jpeg, jpeg->src->bytes_in_buffer)))
        return fail(why,
                    "the header claims %u x %u pixels, over the limit for an arithmetic JPEG this "
                    "short; if it is sound, convert it to PNG",
                    jpeg->image_width, jpeg->image_height);
    uint64_t most = jpeg->arith_code ? UINT64_MAX : pixels_in(jpeg, first_scan_bytes(jpeg->src));
    return allocate_image(file, width, height, channels, RUNGS_U8, most, why);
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
    if (!allocate_picture(jpeg, channels, file, state->why))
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
