/* Netpbm's PBM, PGM and PPM: P1 to P3 in ASCII, P4 to P6 in binary. */
#include <ctype.h>
#include <inttypes.h>

#include "datasets/formats/image.h"
#include "datasets/number.h"

typedef struct pnm {
    const uint8_t *at, *end;
    bool ascii, bitmap;
    int channels;
    uint32_t width, height, maximum;
} pnm;

static void skip_comment(pnm *image) {
    if (image->at < image->end && *image->at == '#')
        while (image->at < image->end && *image->at != '\n' && *image->at != '\r')
            image->at++;
}

static void skip_blanks(pnm *image) {
    for (skip_comment(image); image->at < image->end && isspace(*image->at); skip_comment(image))
        image->at++;
}

static bool take_number(pnm *image, bool one_digit, uint32_t *value) {
    skip_blanks(image);
    const uint8_t *start = image->at;
    uint64_t sum = 0;
    while (image->at < image->end && isdigit(*image->at) && !(one_digit && image->at > start)) {
        sum = 10 * sum + (uint64_t)(*image->at++ - '0');
        if (sum > UINT32_MAX)
            return false;
    }
    *value = (uint32_t)sum;
    return image->at > start;
}

static bool parse_header(const source *in, pnm *image) {
    const uint8_t *bytes = in->bytes;
    if (in->held < 3 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6' ||
        !(isspace(bytes[2]) || bytes[2] == '#'))
        return false;
    int kind = bytes[1] - '1';
    *image = (pnm){.at = bytes + 2,
                   .end = bytes + in->held,
                   .ascii = kind < 3,
                   .bitmap = kind % 3 == 0,
                   .channels = kind % 3 == 2 ? 3 : 1,
                   .maximum = 1};
    if (!take_number(image, false, &image->width) || !take_number(image, false, &image->height) ||
        (!image->bitmap && !take_number(image, false, &image->maximum)))
        return false;
    skip_comment(image);
    return image->at < image->end && isspace(*image->at++);
}

static bool has_pnm_header(const source *in) {
    pnm image;
    return parse_header(in, &image);
}

static uint64_t most_pixels(const pnm *image) {
    uint64_t bytes = (uint64_t)(image->end - image->at);
    if (image->bitmap)
        return image->ascii   ? bytes
               : image->width ? bytes / ((image->width + 7ULL) / 8) * image->width
                              : 0;
    uint64_t samples = image->ascii                 ? (bytes + 1) / 2
                       : image->maximum > UINT8_MAX ? bytes / 2
                                                    : bytes;
    return samples / (uint64_t)image->channels;
}

/* One blank ends the header, but Windows programs write CRLF. The length tells which this is. */
static void skip_line_feed(pnm *image) {
    if (image->at == image->end || image->at[-1] != '\r' || *image->at != '\n')
        return;
    image->at++;
    if (most_pixels(image) < (uint64_t)image->width * image->height)
        image->at--;
}

/* In a PBM, 1 is black. */
static void read_packed_bits(pnm *image, uint8_t *samples) {
    for (uint64_t y = 0; y < image->height; y++, image->at += (image->width + 7ULL) / 8)
        for (uint64_t x = 0; x < image->width; x++)
            *samples++ = packed_sample(image->at, x, 1) ? 0 : UINT8_MAX;
}

static bool read_samples(pnm *image, array out, failure *why) {
    size_t size = rungs_type_size(out.type);
    if (!image->ascii && image->maximum == UINT8_MAX) {
        memcpy(out.values, image->at, out.count);
        image->at += out.count;
        return true;
    }
    for (uint64_t i = 0; i < out.count; i++) {
        uint32_t sample;
        if (!image->ascii) {
            sample = big_endian(image->at, size);
            image->at += size;
        } else if (!take_number(image, image->bitmap, &sample)) {
            return fail(why, "%s: sample %" PRIu64 " of %" PRIu64 " is missing or is not a number",
                        image->at == image->end ? "truncated" : "corrupt", i + 1, out.count);
        }
        if (sample > image->maximum)
            return fail(why, "corrupt: sample %" PRIu64 " is %u, above the header's maximum of %u",
                        i + 1, sample, image->maximum);
        sample = scale_sample(image->bitmap ? !sample : sample, image->maximum, out.type);
        put_number(out.type, out.values, i, whole_number(false, sample));
    }
    return true;
}

static bool read_pnm(source *in, const load_request *request, loaded_file *file, failure *why) {
    (void)request;
    pnm image;
    if (!source_hold_all(in, why))
        return false;
    if (!parse_header(in, &image))
        return fail(why, "truncated or corrupt: it has no PBM, PGM or PPM header");
    if (image.maximum == 0 || image.maximum > UINT16_MAX)
        return fail(why, "corrupt: its maximum value is %u, not 1 to 65535", image.maximum);
    skip_line_feed(&image);
    file->format = image.bitmap ? "pbm" : image.channels == 1 ? "pgm" : "ppm";
    rungs_type type = image.maximum > UINT8_MAX ? RUNGS_U16 : RUNGS_U8;
    if (!allocate_image(file, image.width, image.height, image.channels, type, most_pixels(&image),
                        why))
        return false;
    uint32_t full = scale_sample(1, 1, type);
    if (image.maximum != full)
        note_choice(file, "samples scaled from 0..%u to 0..%u", image.maximum, full);

    if (image.bitmap && !image.ascii)
        read_packed_bits(&image, file->data.values);
    else if (!read_samples(&image, file->data, why))
        return false;
    skip_blanks(&image);
    return image.at == image.end ||
           fail(why, "%td bytes follow the image: it is corrupt, or holds several images",
                image.end - image.at);
}

const file_format PNM_FORMAT = {"pnm", "image", "pbm pgm ppm pnm ", has_pnm_header, read_pnm};
