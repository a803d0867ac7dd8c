/* Tells a file's format: by --format, then by content, then by extension. */
#include <string.h>

#include "datasets/formats/format.h"
#include "datasets/tables/table.h"
#include "support/alloc.h"
#include "support/files.h"

static const file_format *const FORMATS[] = {&NPY_FORMAT, &PNG_FORMAT,   &JPEG_FORMAT, &BMP_FORMAT,
                                             &PNM_FORMAT, &TABLE_FORMAT, &RAW_FORMAT};

#define SIGNATURE(bytes) bytes, sizeof(bytes) - 1
#define AS_PNG "convert it to PNG"
#define AS_NPY "save the array as .npy"
#define UNPACK "unpack it first, or pipe it to --data -"

static const struct {
    const char *name, *advice;
    const char *signature;
    size_t length, offset;
} UNSUPPORTED[] = {
    {"GIF", AS_PNG, SIGNATURE("GIF87a")},
    {"GIF", AS_PNG, SIGNATURE("GIF89a")},
    {"TIFF", AS_PNG, SIGNATURE("II*\0")},
    {"TIFF", AS_PNG, SIGNATURE("MM\0*")},
    {"WebP", AS_PNG, SIGNATURE("WEBPVP8"), 8},
    {"HEIC, AVIF or MP4", AS_PNG, SIGNATURE("ftyp"), 4},
    {"JPEG 2000", AS_PNG, SIGNATURE("\0\0\0\x0cjP  ")},
    {"PAM", AS_PNG, SIGNATURE("P7\nWIDTH")},
    {"PDF", "export its numbers as CSV", SIGNATURE("%PDF-")},
    {"ZIP (.zip, .npz, .xlsx, .ods)", "unpack it, or save it as .npy or CSV", SIGNATURE("PK\3\4")},
    {"Excel's .xls", "save it as CSV", SIGNATURE("\xd0\xcf\x11\xe0")},
    {"gzip", UNPACK, SIGNATURE("\x1f\x8b\x08")},
    {"bzip2", UNPACK, SIGNATURE("1AY&SY"), 4},
    {"xz", UNPACK, SIGNATURE("\3757zXZ")},
    {"Zstandard", UNPACK, SIGNATURE("\x28\xb5\x2f\xfd")},
    {"LZ4", UNPACK, SIGNATURE("\x04\x22\x4d\x18")},
    {"Unix compress", UNPACK, SIGNATURE("\x1f\x9d\x90")},
    {"7-Zip", UNPACK, SIGNATURE("7z\xbc\xaf\x27\x1c")},
    {"RAR", UNPACK, SIGNATURE("Rar!\x1a\x07")},
    {"tar", UNPACK, SIGNATURE("ustar\0"), 257},
    {"tar", UNPACK, SIGNATURE("ustar  \0"), 257},
    {"Arrow or Feather", AS_NPY, SIGNATURE("ARROW1\0\0")},
    {"NetCDF", AS_NPY, SIGNATURE("CDF\1")},
    {"NetCDF", AS_NPY, SIGNATURE("CDF\2")},
    {"Python's pickle", AS_NPY, SIGNATURE("\x80\4\x95")},
    {"Python's pickle", AS_NPY, SIGNATURE("\x80\5\x95")},
    {"SQLite", "export its numbers as CSV", SIGNATURE("SQLite format 3\0")},
    {"HDF5", AS_NPY, SIGNATURE("\x89HDF")},
    {"MATLAB's .mat", AS_NPY, SIGNATURE("MATLAB 5.0")},
    {"Parquet", AS_NPY, SIGNATURE("PAR1\x15")},
};

const char *foreign_format(const source *in, const char **advice) {
    for (size_t i = 0; i < COUNT_OF(UNSUPPORTED); i++)
        if (source_has(in, UNSUPPORTED[i].offset, UNSUPPORTED[i].signature,
                       UNSUPPORTED[i].length)) {
            *advice = UNSUPPORTED[i].advice;
            return UNSUPPORTED[i].name;
        }
    return NULL;
}

/* Bytes can be printable by chance, so under a binary file's name only this counts as a table. */
static bool is_lines_of_numbers(const source *in) {
    static const char allowed[] = "0123456789+-.,;eE \t\r\n";
    bool digit = false, line = false;
    for (size_t i = 0; i < in->held; i++) {
        if (!memchr(allowed, in->bytes[i], sizeof allowed - 1))
            return false;
        digit |= in->bytes[i] >= '0' && in->bytes[i] <= '9';
        line |= in->bytes[i] == '\n';
    }
    return digit && line;
}

static bool is_table(const source *in, const load_request *request) {
    if (has_extension(request->path, "bin raw bdi fpc cpack ") && !request->columns &&
        !request->decimal && !request->header)
        return is_lines_of_numbers(in);
    /* Small 16-bit integers look like UTF-16, or even start with its mark. */
    return looks_like_text(in, has_extension(request->path, RAW_FORMAT.extensions));
}

bool choose_format(const source *in, const load_request *request, const file_format **format,
                   failure *why) {
    const file_format *named = NULL;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const file_format *each = FORMATS[i];
        if (request->format && !same(request->format, each->family))
            continue;
        if ((request->format && same(request->format, each->name)) ||
            (each->recognises && each->recognises(in))) {
            *format = each;
            return true;
        }
        if (has_extension(request->path, each->extensions))
            named = each;
    }
    if (named != &RAW_FORMAT && in->length == 0)
        return fail(why, "it is empty");
    const char *advice, *foreign = foreign_format(in, &advice);
    if (named != &RAW_FORMAT && foreign)
        return fail(why, "%s is not supported; %s (--format raw takes its bytes as they are)",
                    foreign, advice);
    /* A damaged PNM header is text too, and its reader can say more about it. */
    bool damaged_pnm = named == &PNM_FORMAT && source_has(in, 0, "P", 1);
    bool tabular = !request->format && !damaged_pnm && in->length > 0 && is_table(in, request);
    *format = tabular ? &TABLE_FORMAT : named;
    return *format || fail(why, "%s; --format raw takes its bytes as they are",
                           request->format ? "it is not a PNG, JPEG, BMP, PBM, PGM or PPM image"
                                           : "its format is not recognised");
}
