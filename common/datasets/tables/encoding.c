#include "datasets/tables/encoding.h"

#include <ctype.h>
#include <string.h>

#include "core/portable.h"
#include "support/utf8.h"

enum { DOS_END_OF_FILE = 0x1a };

typedef struct encoding {
    const char *name;
    size_t unit; /* bytes */
    bool big_endian;
    size_t mark; /* bytes of byte-order mark */
} encoding;

static uint32_t unit_at(const uint8_t *bytes, encoding form) {
    return form.big_endian ? big_endian(bytes, form.unit) : little_endian(bytes, form.unit);
}

/* 0 if no well-formed sequence of several bytes starts here. */
static size_t utf8_length(const char *at, const char *end) {
    return *at & 0x80 ? utf8_read(at, (size_t)(end - at)).length : 0;
}

/* Without a mark, wide text shows by its ASCII, which must be most of it. */
static bool is_text_in(const source *in, encoding form) {
    const char *bytes = (const char *)in->bytes;
    size_t units = 0, ascii = 0, utf8 = 0;
    for (size_t at = form.mark; at + form.unit <= in->held; at += form.unit, units++) {
        uint32_t code = unit_at(in->bytes + at, form);
        if (code < ' ' && !isspace((int)code) && code != DOS_END_OF_FILE)
            return false;
        ascii += code < 0x7f;
        utf8 += form.unit == 1 ? utf8_length(bytes + at, bytes + in->held) : 0;
    }
    if (form.unit == 1)
        return form.mark || 4 * ascii > units || (ascii && 4 * (ascii + utf8) > 3 * units);
    return form.mark ? 8 * ascii >= units : 4 * ascii > 3 * units;
}

static encoding find_encoding(const source *in) {
    static const encoding wide[] = {
        {"UTF-32", 4, false}, {"UTF-32", 4, true}, {"UTF-16", 2, false}, {"UTF-16", 2, true}};
    enum { WIDE = sizeof wide / sizeof *wide };
    for (size_t i = 0; i < WIDE; i++)
        if (in->held >= wide[i].unit && unit_at(in->bytes, wide[i]) == 0xfeff)
            return (encoding){wide[i].name, wide[i].unit, wide[i].big_endian, wide[i].unit};
    for (size_t i = 0; i < WIDE; i++)
        if (wide[i].unit == 2 && in->length % 2 == 0 && is_text_in(in, wide[i]))
            return wide[i];
    return (encoding){NULL, 1, false, source_has(in, 0, "\xef\xbb\xbf", 3) ? 3 : 0};
}

bool looks_like_text(const source *in, bool doubtful) {
    encoding form = find_encoding(in);
    return is_text_in(in, form) && !(doubtful && form.unit > 1 && !form.mark);
}

/* A piece at a time, so that the file is not held twice. Half a character becomes U+FFFD. */
static bool convert_wide(const source *in, encoding form, decoded_text *out, failure *why) {
    if (in->length % form.unit != 0)
        return fail(why, "truncated: it ends inside a %s character", form.name);
    if (!array_allocate(&out->storage, RUNGS_U8, in->length / 2 * 3, why))
        return false;
    char *next = out->storage.values;
    uint8_t piece[1 << 16];
    uint32_t previous = 0;
    for (uint64_t done = form.mark; done < in->length; done += sizeof piece) {
        size_t length = min_u64(sizeof piece, in->length - done);
        if (!source_copy(in, done, length, piece, why))
            return false;
        for (size_t at = 0; at < length; at += form.unit) {
            uint32_t code = unit_at(piece + at, form);
            if (code >> 10 == 0xdc00 >> 10 && previous >> 10 == 0xd800 >> 10)
                next = utf8_write(next - 3, 0x10000 + ((previous & 0x3ff) << 10 | (code & 0x3ff)));
            else
                next =
                    utf8_write(next, code >> 11 == 0xd800 >> 11 || code > 0x10ffff ? 0xfffd : code);
            previous = code;
        }
    }
    out->start = out->storage.values;
    out->end = next;
    return true;
}

bool decode_text(source *in, decoded_text *out, failure *why) {
    encoding form = find_encoding(in);
    *out = (decoded_text){.encoding = form.name};
    if (!(form.unit > 1 ? convert_wide(in, form, out, why) : source_hold_all(in, why)))
        return false;
    if (form.unit == 1) {
        out->start = (const char *)in->bytes + form.mark;
        out->end = (const char *)in->bytes + in->held;
    }
    if (out->end > out->start && out->end[-1] == DOS_END_OF_FILE)
        out->end--;
    return true;
}

excerpt make_excerpt(const char *start, const char *end) {
    excerpt out = {0};
    char *next = out.chars, *limit = out.chars + sizeof out.chars - UTF8_LONGEST - sizeof "...";
    while (start < end && next < limit) {
        size_t length = utf8_length(start, end);
        uint8_t byte = (uint8_t)*start;
        if (length)
            next = mempcpy(next, start, length);
        else
            next = utf8_write(next, isspace(byte)                         ? ' '
                                    : (byte & 0x7f) < ' ' || byte == 0x7f ? '?'
                                                                          : byte);
        start += length ? length : 1;
    }
    if (start < end)
        memcpy(next, "...", sizeof "...");
    return out;
}
