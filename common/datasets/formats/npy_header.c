/* After the signature, the version and a length comes a Python dictionary, such as
 * {'descr': '<u4', 'fortran_order': False, 'shape': (3, 4), } */
#include "datasets/formats/npy_header.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/text.h"

static const char SIGNATURE[] = "\x93NUMPY";
enum { SIGNATURE_BYTES = sizeof SIGNATURE - 1, VERSION_END = SIGNATURE_BYTES + 2 };

bool has_npy_signature(const source *in) {
    return source_has(in, 0, SIGNATURE, SIGNATURE_BYTES);
}

static void skip_spaces(const char **at) {
    *at += strspn(*at, " \t\r\n");
}

static bool take(const char **at, const char *token) {
    skip_spaces(at);
    bool found = starts_with(*at, token);
    *at += found ? strlen(token) : 0;
    return found;
}

static bool take_string(const char **at, short_text *string) {
    if (!take(at, "'") && !take(at, "\""))
        return false;
    const char *close = strchr(*at, (*at)[-1]);
    if (!close || (size_t)(close - *at) >= sizeof string->chars)
        return false;
    *string = (short_text){0};
    memcpy(string->chars, *at, (size_t)(close - *at));
    *at = close + 1;
    return true;
}

static const char *kind_name(char kind) {
    static const char kinds[] = "cOUSMmf";
    static const char *const names[] = {"complex numbers", "Python objects", "strings",
                                        "strings",         "dates",          "durations",
                                        "long doubles"};
    const char *found = kind ? strchr(kinds, kind) : NULL;
    return found ? names[found - kinds] : "values";
}

static bool take_type(const char **at, npy_header *header, failure *why) {
    short_text descr;
    if (take(at, "["))
        return fail(why, "arrays of records are not supported; save one field, as in a['name']");
    if (!take_string(at, &descr))
        return fail(why, "corrupt .npy header: 'descr' is not a type");
    const char *code = descr.chars + (descr.chars[0] && strchr("<>|=", descr.chars[0]));
    header->big_endian = descr.chars[0] == '>';
    header->is_bool = same(code, "b1");
    header->type = RUNGS_NO_TYPE;
    if (strlen(code) == 2 && isdigit((unsigned char)code[1])) {
        header->item_size = (size_t)(code[1] - '0');
        char name[24];
        snprintf(name, sizeof name, "%c%zu", code[0], 8 * header->item_size);
        header->type = header->is_bool ? RUNGS_U8 : same(code, "f2") ? RUNGS_F32 : type_named(name);
    }
    return header->type != RUNGS_NO_TYPE ||
           fail(why,
                "%s of type '%s' are not supported; save bool, integers or floats of up to 64 bits",
                kind_name(code[0]), descr.chars);
}

static bool take_order(const char **at, npy_header *header, failure *why) {
    header->fortran_order = take(at, "True");
    return header->fortran_order || take(at, "False") ||
           fail(why, "corrupt .npy header: 'fortran_order' is neither True nor False");
}

static bool take_length(const char **at, uint64_t *length) {
    skip_spaces(at);
    if (!isdigit((unsigned char)**at))
        return false;
    char *end;
    errno = 0;
    *length = strtoull(*at, &end, 10);
    *at = end + (*end == 'L'); /* as Python 2 wrote them */
    return errno == 0;
}

static bool take_shape(const char **at, npy_header *header, failure *why) {
    header->dimensions = 0;
    for (bool more = take(at, "("); more; more = take(at, ",") || **at == ')') {
        if (take(at, ")"))
            return true;
        if (header->dimensions == LOAD_MAX_DIMENSIONS)
            return fail(why, "more than %d dimensions are not supported", LOAD_MAX_DIMENSIONS);
        if (!take_length(at, &header->shape[header->dimensions++]))
            break;
    }
    return fail(why, "corrupt .npy header: 'shape' is not a tuple of lengths");
}

static bool parse_dictionary(const char *at, npy_header *header, failure *why) {
    static const struct {
        const char *name;
        bool (*take_value)(const char **at, npy_header *header, failure *why);
    } keys[] = {{"descr", take_type}, {"fortran_order", take_order}, {"shape", take_shape}};
    enum { KEYS = sizeof keys / sizeof *keys };

    unsigned seen = 0;
    short_text name;
    for (bool more = take(&at, "{"); more && take_string(&at, &name); more = take(&at, ",")) {
        size_t key = 0;
        while (key < KEYS && !same(name.chars, keys[key].name))
            key++;
        if (key == KEYS || !take(&at, ":"))
            return fail(why, "corrupt .npy header at the key '%s'", name.chars);
        if (!keys[key].take_value(&at, header, why))
            return false;
        seen |= 1U << key;
    }
    return (seen == (1U << KEYS) - 1 && take(&at, "}")) ||
           fail(why, "corrupt .npy header: it must give 'descr', 'fortran_order' and 'shape'");
}

bool read_npy_header(const source *in, npy_header *header, failure *why) {
    *header = (npy_header){0};
    if (!has_npy_signature(in))
        return fail(why, "not a .npy file: it lacks NumPy's signature");
    if (in->held < VERSION_END + 4)
        return fail(why, "truncated: it ends inside the .npy header");
    int version = in->bytes[SIGNATURE_BYTES];
    if (version < 1 || version > 3)
        return fail(why, ".npy version %d is not supported, only 1 to 3", version);

    size_t length_bytes = version == 1 ? 2 : 4, start = VERSION_END + length_bytes;
    size_t length = little_endian(in->bytes + VERSION_END, length_bytes);
    header->data_offset = start + length;
    if (header->data_offset > in->length)
        return fail(why, "truncated: it ends inside the .npy header");
    if (header->data_offset > in->held)
        return fail(why, "a .npy header of %zu bytes is too long for an array of numbers", length);

    text dictionary = {0};
    text_add_bytes(&dictionary, (const char *)in->bytes + start, length);
    bool ok = parse_dictionary(text_string(&dictionary), header, why);
    text_free(&dictionary);
    return ok;
}

void write_npy_header(FILE *out, rungs_type type, uint64_t rows, uint64_t width) {
    enum { HEADER_BYTES = 128, DICTIONARY_BYTES = HEADER_BYTES - VERSION_END - 2 };
    text dictionary = {0};
    text_addf(&dictionary, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (%" PRIu64 ",",
              rungs_type_size(type) == 1 ? '|' : '<', rungs_type_name(type)[0],
              rungs_type_size(type), rows);
    if (width)
        text_addf(&dictionary, " %" PRIu64, width);
    text_add(&dictionary, "), }");
    fprintf(out, "%s%c%c%c%c%-*s\n", SIGNATURE, 1, 0, DICTIONARY_BYTES, 0, DICTIONARY_BYTES - 1,
            text_string(&dictionary));
    text_free(&dictionary);
}
