#include "datasets/tables/cells.h"

#include <string.h>

/* The bytes of a blank at `at`: a space, a tab that is not the delimiter, or what gets pasted
 * along with numbers: a no-break space, a zero-width space, another file's byte-order mark. */
static inline size_t blank_length(const char *at, const char *end, char delimiter) {
    if ((unsigned char)*at < 0x80)
        return *at == ' ' || *at == '\f' || (*at == '\t' && delimiter != '\t');
    if (end - at >= 2 && memcmp(at, "\xc2\xa0", 2) == 0)
        return 2;
    return end - at >= 3 && (!memcmp(at, "\xe2\x80\x8b", 3) || !memcmp(at, "\xef\xbb\xbf", 3)) ? 3
                                                                                               : 0;
}

static inline const char *skip_blanks(const char *at, const char *end, char delimiter) {
    for (size_t length; at < end && (length = blank_length(at, end, delimiter)) > 0;)
        at += length;
    return at;
}

static inline const char *trim_end(const char *start, const char *end) {
    while (end > start && (unsigned char)(end[-1] - '!') > '~' - '!') {
        size_t length = 1;
        while (length <= 3 && length <= (size_t)(end - start) &&
               blank_length(end - length, end, WHOLE_LINES) != length)
            length++;
        if (length > 3 || length > (size_t)(end - start))
            break;
        end -= length;
    }
    return end;
}

static const char *line_end(const char *at, const char *end) {
    while (at < end && !is_line_end(*at))
        at++;
    return at;
}

/* Not #N/A, #ff0000, or a first column named #. */
static bool is_comment(const char *at, const char *end) {
    const char *after = at;
    while (after < end && *after == '#')
        after++;
    /* A spreadsheet shows a number too wide for its column as ####. */
    return after > at && (after == end || is_line_end(*after) ? after - at == 1 : *after == ' ');
}

/* Such as -----, +--+--+ or |:--|--:|, but not --,-- which may be missing values. */
static bool is_rule(const char *at, const char *end) {
    if (end - at < 3)
        return false;
    if (memcmp(at, "```", 3) == 0)
        return true;
    const char *start = at;
    bool framed = *at == '|' || *at == '+' || *at == ':';
    if (!framed && (at[0] != at[1] || at[1] != at[2] || (*at != '-' && *at != '=')))
        return false;
    while (at < end && *at && strchr("-=+|:,; \t", *at))
        at++;
    size_t length = (size_t)(at - start);
    return (at == end || is_line_end(*at)) &&
           (memmem(start, length, "--", 2) || memmem(start, length, "==", 2));
}

bool find_row(cursor *in) {
    for (; in->at < in->end; in->at++) {
        char c = *in->at;
        if ((c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'))
            return true;
        const char *first = skip_blanks(in->at, in->end, in->delimiter);
        if (first < in->end && !is_line_end(*first) && !is_comment(first, in->end) &&
            !is_rule(first, in->end))
            return true;
        in->at = line_end(first, in->end);
        if (in->at == in->end)
            break;
    }
    return false;
}

/* Null if there is none. A doubled quote stands for itself. */
static const char *closing_quote(const char *at, const char *end) {
    while ((at = memchr(at, '"', (size_t)(end - at))) && at + 1 < end && at[1] == '"')
        at += 2;
    return at;
}

static inline const char *cell_end(const char *at, const char *end, char delimiter) {
    char other = (char)(delimiter == BY_BLANKS ? '\t' : delimiter);
    while (at < end && *at != delimiter && *at != other && !is_line_end(*at))
        at++;
    return at;
}

/* With more text after the closing quote, the quotes are part of the cell. */
static const char *take_quoted(cursor *in, const char *start, cell *out) {
    const char *close = closing_quote(start + 1, in->end);
    in->open_quote = !close;
    const char *stop = cell_end(close ? close + 1 : start, in->end, in->delimiter);
    *out = (cell){start, trim_end(start, stop), false};
    if (close && out->end == close + 1) {
        start = skip_blanks(start + 1, close, WHOLE_LINES);
        *out = (cell){start, trim_end(start, close), true};
    }
    return stop;
}

bool take_cell(cursor *in, cell *out) {
    const char *end = in->end, *start = skip_blanks(in->at, end, in->delimiter), *stop;
    if (start < end && *start == '"') {
        stop = take_quoted(in, start, out);
    } else {
        stop = cell_end(start, end, in->delimiter);
        *out = (cell){start, trim_end(start, stop), false};
    }
    if (in->delimiter == BY_BLANKS)
        stop = skip_blanks(stop, end, BY_BLANKS);
    bool more = stop < end && !is_line_end(*stop);
    in->at = stop + (stop < end && !(more && in->delimiter == BY_BLANKS));
    return more;
}

uint64_t line_number(const char *start, const char *at) {
    uint64_t line = 1;
    for (const char *c = start; c < at; c++)
        line += *c == '\n' || (*c == '\r' && (c + 1 == at || c[1] != '\n'));
    return line;
}
