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
    loaded_file *file;
    bool ran_out;    /* libjpeg met the end of the file, and made up an end marker */
    bool has_pixels; /* all of them, so nothing that follows is a reason to refuse the file */
} decoder;

/* Three bytes could be chance, so the first segment must also lead to a second. */
static bool has_jpeg_signature(const source *in) {
    if (!source_has(in, 0, "\xff\xd8\xff", 3) || in->held < 6 || in->bytes[3] < 0xc0)
        return false;
    return source_has(in, 4 + big_endian(in->bytes + 4, 2), "\xff", 1) ||
           source_has(in, 6, "JFIF", 4) || source_has(in, 6, "Exif", 4);
}

static _Noreturn void give_up(decoder *state, const char *cause) {
    if (state->has_pixels)
        warn_about(state->file,
                   "every pixel was read, but the JPEG does not end properly after them (%s)",
                   state->ran_out ? "it has no end marker" : cause);
    else if (state->ran_out)
        describe_failure(state->why, "truncated: it ends before the JPEG does");
    else
        describe_failure(state->why, "cannot read this JPEG: %s", cause);
    longjmp(state->escape, 1);
}

static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    give_up(jpeg->client_data, message);
}

/* libjpeg only warns of damaged data, and goes on with pixels that it makes up. Stray bytes are a
 * sign of that inside a scan. The Huffman decoder reads ahead, so it may meet the end of the file
 * and lack nothing; it warns again if it does. The arithmetic one never says. */
static void on_message(j_common_ptr jpeg, int level) {
    decoder *state = jpeg->client_data;
    int code = jpeg->err->msg_code, scan = state->jpeg.input_scan_number;
    state->ran_out |= code == JWRN_JPEG_EOF;
    bool harmless = code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL ||
                    (code == JWRN_JPEG_EOF && scan && !state->jpeg.arith_code);
    if (code == JWRN_EXTRANEOUS_DATA && !state->has_pixels) {
        harmless = !scan || state->jpeg.input_iMCU_row == state->jpeg.total_iMCU_rows;
        if (scan)
            warn_about(state->file,
                       "the JPEG has spare bytes between its scans, which were skipped");
    }
    if (level < 0 && !harmless)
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

/* Whether each component has had a scan and, if `in_full`, each bit of each coefficient has. */
static bool scans_cover_picture(const struct jpeg_decompress_struct *jpeg, bool in_full) {
    bool covered = true;
    for (int c = 0; c < jpeg->num_components; c++) {
        covered &= jpeg->comp_info[c].quant_table != NULL;
        for (int k = 0; in_full && jpeg->progressive_mode && k < DCTSIZE2; k++)
            covered &= jpeg->coef_bits[c][k] == 0;
    }
    return covered;
}

/* Stops after the last scan that the picture needs. */
static void read_scans(decoder *state) {
    struct jpeg_decompress_struct *jpeg = &state->jpeg;
    int reached;
    do
        reached = jpeg_consume_input(jpeg);
    while (reached != JPEG_REACHED_EOI &&
           !(reached == JPEG_SCAN_COMPLETED && scans_cover_picture(jpeg, true)));
    if (!scans_cover_picture(jpeg, state->ran_out))
        give_up(state, "a colour component is missing");
    jpeg_start_output(jpeg, jpeg->input_scan_number);
}

/* A download that stopped leaves zeros to the end of the file, and those decode as pixels too. */
static bool pixels_came_from_filling(const decoder *state, const source *in) {
    enum { READ_AHEAD = 16 };
    size_t zeros = 0, unread = state->ran_out ? 0 : state->jpeg.src->bytes_in_buffer;
    while (zeros < in->held && !in->bytes[in->held - 1 - zeros])
        zeros++;
    return zeros > unread + READ_AHEAD;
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

    jpeg->buffered_image = jpeg_has_multiple_scans(jpeg);
    jpeg_start_decompress(jpeg);
    if (jpeg->buffered_image)
        read_scans(state);
    size_t row_bytes = (size_t)jpeg->output_width * (size_t)channels;
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = (JSAMPROW)file->data.values + jpeg->output_scanline * row_bytes;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (pixels_came_from_filling(state, in))
        return fail(state->why, "truncated: zeros stand where the rest of the JPEG should be");
    state->has_pixels = true;
    if (jpeg->buffered_image)
        jpeg_finish_output(jpeg);
    jpeg_finish_decompress(jpeg);
    if (state->ran_out)
        give_up(state, "");
    return true;
}

static bool decode_or_catch(decoder *state, const source *in, loaded_file *file) {
    if (setjmp(state->escape))
        return state->has_pixels;
    return decode(state, in, file);
}

static bool read_jpeg(source *in, const load_request *request, loaded_file *file, failure *why) {
    (void)request;
    decoder state = {.why = why, .file = file};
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
