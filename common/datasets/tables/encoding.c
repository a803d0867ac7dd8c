#include <ctype.h>
#include <errno.h>
#include <iconv.h>

#include "datasets/tables/table.h"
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
        {"UTF-32LE", 4}, {"UTF-32BE", 4, true}, {"UTF-16LE", 2}, {"UTF-16BE", 2, true}};
    for (const encoding *each = wide; each < wide + 4; each++)
        if (in->held >= each->unit && unit_at(in->bytes, *each) == 0xfeff)
            return (encoding){each->name, each->unit, each->big_endian, each->unit};
    for (const encoding *each = wide + 2; each < wide + 4; each++)
        if (in->length % 2 == 0 && is_text_in(in, *each))
            return *each;
    return (encoding){NULL, 1, false, source_has(in, 0, "\xef\xbb\xbf", 3) ? 3 : 0};
}

bool looks_like_text(const source *in, bool doubtful) {
    encoding form = find_encoding(in);
    return is_text_in(in, form) && !(doubtful && form.unit > 1 && !form.mark);
}

static bool convert_to_utf8(encoding form, cursor *all, array *storage, failure *why) {
    size_t left = (size_t)(all->end - all->at), room = left / 2 * 3;
    if (left % form.unit != 0)
        return fail(why, "truncated: it ends inside a %s character", form.name);
    if (!array_allocate(storage, RUNGS_U8, room, why))
        return false;
    iconv_t converter = iconv_open("UTF-8", form.name);
    if ((intptr_t)converter == -1)
        return fail(why, "cannot convert %s: %s", form.name, strerror(errno));
    char *from = (char *)all->at, *to = storage->values;
    /* Half a character, as in a label that was cut short, becomes U+FFFD. */
    for (; iconv(converter, &from, &left, &to, &room) == SIZE_MAX; from += form.unit) {
        to = mempcpy(to, "\xef\xbf\xbd", 3);
        room -= 3;
        left -= form.unit;
    }
    iconv_close(converter);
    *all = (cursor){storage->values, to};
    return true;
}

bool decode_text(source *in, cursor *out, array *storage, const char **encoding_name,
                 failure *why) {
    encoding form = find_encoding(in);
    *encoding_name = form.name;
    if (!source_hold_all(in, why))
        return false;
    *out = (cursor){(const char *)in->bytes + form.mark, (const char *)in->bytes + in->held};
    if (form.name && !convert_to_utf8(form, out, storage, why))
        return false;
    out->end -= out->end > out->at && out->end[-1] == DOS_END_OF_FILE;
    return true;
}

excerpt show_cell(cell field) {
    excerpt out = {0};
    char *next = out.chars, *limit = out.chars + sizeof out.chars - UTF8_LONGEST - sizeof "...";
    for (size_t length; field.start < field.end && next < limit; field.start += length + !length) {
        uint8_t byte = (uint8_t)*field.start;
        if ((length = utf8_length(field.start, field.end)))
            next = mempcpy(next, field.start, length);
        else if (byte >= 0xa0)
            next = mempcpy(next, (uint8_t[]){0xc0 | byte >> 6, byte & 0xbf}, 2);
        else
            *next++ = (char)(isspace(byte) ? ' ' : isprint(byte) ? byte : '?');
    }
    if (field.start < field.end)
        memcpy(next, "...", sizeof "...");
    return out;
}
