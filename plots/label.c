#include "plots/label.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/numbers.h"
#include "support/utf8.h"

/* The bytes in the character at `c`, or 0 if XML or a terminal would object to it. */
static size_t printable_length(const char *c) {
    utf8_character next = utf8_read(c, UTF8_LONGEST);
    bool control = next.code < ' ' || (next.code >= 0x7f && next.code < 0xa0);
    bool reserved = (next.code & 0xfffe) == 0xfffe;
    return control || reserved ? 0 : next.length;
}

void text_add_printable(text *out, const char *string) {
    while (*string) {
        size_t length = printable_length(string);
        text_add_bytes(out, length ? string : "?", length ? length : 1);
        string += length ? length : 1;
    }
}

label make_label(const char *format, ...) {
    label out;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out.chars, sizeof out.chars, format, arguments);
    va_end(arguments);
    for (char *c = out.chars; *c; c += printable_length(c))
        if (!printable_length(c))
            *c = '?';
    return out;
}

size_t character_count(const char *string) {
    size_t count = 0;
    for (; *string; string++)
        count += !utf8_continues(*string);
    return count;
}

static const char *skip_characters(const char *c, size_t count) {
    for (; count > 0 && *c; count--)
        for (c++; utf8_continues(*c);)
            c++;
    return c;
}

label shorten(const char *string, size_t most) {
    size_t count = character_count(string), head = (most - 1) / 2;
    if (count <= most)
        return make_label("%s", string);
    return make_label("%.*s…%s", (int)(skip_characters(string, head) - string), string,
                      skip_characters(string, count - (most - 1 - head)));
}

static label grouped(const char *digits) {
    label out = {0};
    size_t length = strnlen(digits, sizeof out.chars / 2), end = 0;
    for (size_t i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0)
            out.chars[end++] = ',';
        out.chars[end++] = digits[i];
    }
    return out;
}

label size_label(uint64_t n) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    short_text plain = format_count(n);
    if (!starts_with(plain.chars, "2^"))
        return grouped(plain.chars);
    /* format_count writes powers from 2^10 up, so the exponent has two digits. */
    const char *exponent = plain.chars + 2, *rest = exponent + 2;
    return make_label("2%s%s%s%s", raised[exponent[0] - '0'], raised[exponent[1] - '0'],
                      *rest == '-' ? "−" : "", rest + (*rest == '-'));
}

label figure_label(double value) {
    if (value >= 99.95)
        return grouped(make_label("%.0f", value).chars);
    return value > 0 ? make_label("%#.3g", value) : make_label("0");
}

label ratio_label(double ratio) {
    if (ratio >= 9.995)
        return make_label("%s×", figure_label(ratio).chars);
    return ratio < 0.01 ? make_label("%.1g×", ratio) : make_label("%.2f×", ratio);
}

label percent_label(double share) {
    if (share < 0.001)
        return make_label("<0.1%%");
    return make_label("%.*f%%", share < 0.0995, 100 * share);
}

label time_label(double seconds) {
    short_text plain = format_seconds(seconds);
    if (!ends_with(plain.chars, " us"))
        return make_label("%s", plain.chars);
    return make_label("%.*sµs", (int)strlen(plain.chars) - 2, plain.chars);
}

label slug(const char *string) {
    enum { LONGEST = 100 };
    label out = {0};
    size_t end = 0;
    for (const char *c = string; *c && end < LONGEST; c++) {
        if (isalnum((unsigned char)*c))
            out.chars[end++] = *c;
        else if (end && out.chars[end - 1] != '-')
            out.chars[end++] = '-';
    }
    if (end && out.chars[end - 1] == '-')
        out.chars[end - 1] = '\0';
    return end ? out : make_label("unnamed");
}
