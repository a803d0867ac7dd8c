#include "support/delimited.h"

#include <string.h>

/* The bytes of a blank at `at`: a space, a tab that is not the delimiter, or what gets pasted
 * along with numbers: a no-break space, a zero-width space, another file's byte-order mark. */
static size_t blank_length(const char *at, const char *end, char delimiter) {
    if ((unsigned char)*at < 0x80)
        return *at == ' ' || *at == '\f' || (*at == '\t' && delimiter != '\t');
    if (end - at >= 3 && (!memcmp(at, "\xe2\x80\x8b", 3) || !memcmp(at, "\xef\xbb\xbf", 3)))
        return 3;
    return end - at >= 2 && !memcmp(at, "\xc2\xa0", 2) ? 2 : 0;
}

const char *skip_blanks(const char *at, const char *end, char delimiter) {
    for (size_t length; at < end && (length = blank_length(at, end, delimiter)) > 0;)
        at += length;
    return at;
}

static inline const char *trim_end(const cursor *in, const char *start, const char *end) {
    if (in->keeps_blanks || start == end || (end[-1] > ' ' && end[-1] < 0x7f))
        return end;
    const char *kept = start;
    for (; (start = skip_blanks(start, end, WHOLE_LINES)) < end; kept = ++start)
        continue;
    return kept;
}

/* Null if there is none. A doubled quote stands for itself. */
static const char *closing_quote(const char *at, const char *end) {
    while ((at = memchr(at, '"', (size_t)(end - at))) && at + 1 < end && at[1] == '"')
        at += 2;
    return at;
}

bool next_cell(cursor *in, cell *out) {
    if (in->row_ended || in->open_quote)
        return false;
    const char *end = in->end, delimiter = in->delimiter;
    const char *start = in->keeps_blanks ? in->at : skip_blanks(in->at, end, delimiter);
    bool opens = start < end && *start == '"';
    const char *close = opens ? closing_quote(start + 1, end) : NULL, *stop = close ? close : start;
    while (stop < end && *stop != delimiter && !is_line_end(*stop) &&
           !(*stop == '\t' && delimiter == BY_BLANKS))
        stop++;
    const char *last = trim_end(in, start, stop);
    bool quoted = close && last == close + 1;
    if (quoted) {
        start = in->keeps_blanks ? start + 1 : skip_blanks(start + 1, close, WHOLE_LINES);
        last = trim_end(in, start, close);
    }
    *out = (cell){start, last, quoted};

    if (delimiter == BY_BLANKS)
        stop = skip_blanks(stop, end, BY_BLANKS);
    in->open_quote = opens && !close;
    in->row_ended = stop == end || is_line_end(*stop);
    in->at = stop + (stop < end && (in->row_ended || delimiter != BY_BLANKS));
    in->cells++;
    return true;
}

void undouble_quotes(char *chars) {
    for (const char *next = chars; (*chars++ = *next);)
        next += next[0] == '"' && next[1] == '"' ? 2 : 1;
}

uint64_t line_number(const char *start, const char *at) {
    uint64_t line = 1;
    for (const char *c = start; c < at; c++)
        line += *c == '\n' || (*c == '\r' && (c + 1 == at || c[1] != '\n'));
    return line;
}
