#include <ctype.h>
#include <strings.h>

#include "datasets/tables/table.h"
#include "support/alloc.h"

/* Not #N/A, #ff0000, a first column named #, or #### for a number too wide for its column. */
static bool is_comment(const char *at, const char *end) {
    const char *after = at;
    while (after < end && *after == '#')
        after++;
    return after > at && (after == end || is_line_end(*after) ? after - at == 1 : *after == ' ');
}

/* Such as ```, -----, +--+--+ or |:--|--:|, but not --,-- which may be missing values. */
static bool is_rule(const char *start, const char *end) {
    if (end - start < 3 || !(*start == '|' || *start == '+' || *start == ':' ||
                             !memcmp(start, "---", 3) || !memcmp(start, "===", 3)))
        return end - start >= 3 && !memcmp(start, "```", 3);
    const char *at = start;
    while (at < end && *at && strchr("-=+|:,; \t", *at))
        at++;
    size_t length = (size_t)(at - start);
    return (at == end || is_line_end(*at)) &&
           (memmem(start, length, "--", 2) || memmem(start, length, "==", 2));
}

bool find_row(cursor *in) {
    in->row_ended = in->open_quote = false;
    in->cells = 0;
    for (; in->at < in->end; in->at += in->at < in->end) {
        if (*in->at >= '0' && *in->at <= '9')
            return true;
        const char *first = skip_blanks(in->at, in->end, in->delimiter);
        if (first < in->end && !is_line_end(*first) && !is_comment(first, in->end) &&
            !is_rule(first, in->end))
            return true;
        while (in->at < in->end && !is_line_end(*in->at))
            in->at++;
    }
    return false;
}

cell first_cell(cursor row, char delimiter) {
    cell field = {row.at, row.at};
    row.delimiter = delimiter;
    next_cell(&row, &field);
    return field;
}

static bool stands_for_missing(cell field) {
    static const char *const words[] = {
        "na", "n/a", "n.a.", "null", "none", "nil",   "missing",      "-",           "--",
        "?",  ".",   "\\N",  "<NA>", "true", "false", "\xe2\x80\x93", "\xe2\x80\x94"};
    size_t length = cell_length(field);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strlen(words[i]) == length && strncasecmp(field.start, words[i], length) == 0)
            return true;
    /* A spreadsheet's errors: #N/A, #DIV/0!, #NAME?, #### */
    return length > 2 && *field.start == '#' &&
           ((field.end[-1] && strchr("!?#", field.end[-1])) ||
            (length == 4 && !memcmp(field.start, "#N/A", 4)));
}

/* A digit before any letter, and few letters after it: "2024 sales" is a name, "12 kg" is not. */
static bool starts_like_a_number(cell field) {
    enum { MOST_LETTERS = 2, LONGEST_PREFIX = 4 };
    const char *at = field.start;
    /* The full-width signs and digits of East Asian text, U+FF0B to U+FF19. */
    if (field.end - at >= 3 && memcmp(at, "\xef\xbc\x8b", 3) >= 0 &&
        memcmp(at, "\xef\xbc\x99", 3) <= 0)
        return true;
    while (at < field.end && !isalnum((unsigned char)*at))
        at++;
    if (at == field.end || !isdigit((unsigned char)*at) || at - field.start > LONGEST_PREFIX)
        return false;
    if (field.end - at > 2 && at[0] == '0' && at[1] == 'x')
        return true;
    size_t letters = 0;
    for (; at < field.end; at++)
        letters += isalpha((unsigned char)*at) || (*at & 0xc0) == 0xc0;
    return letters <= MOST_LETTERS;
}

cell_kind classify_cell(cell field, char mark) {
    if (!cell_length(field))
        return CELL_EMPTY;
    if (is_number(field, mark))
        return CELL_NUMBER;
    return stands_for_missing(field) || starts_like_a_number(field) ? CELL_NEAR_MISS : CELL_TEXT;
}

static sample_row count_row(const table *t, cursor *in) {
    sample_row row = {{in->at, t->text.end, in->delimiter}};
    for (cell field; next_cell(in, &field); row.cells++) {
        cell_kind kind = classify_cell(field, t->mark);
        /* 100 200 on a line of its own is two numbers. */
        bool several = in->delimiter == WHOLE_LINES && !t->mark && !field.quoted &&
                       memchr(field.start, ' ', cell_length(field));
        if ((kind == CELL_NUMBER && several) || (kind == CELL_EMPTY && is_filled(in, field)))
            kind = CELL_NEAR_MISS;
        row.extent = kind == CELL_EMPTY ? row.extent : in->cells;
        row.numbers += kind == CELL_NUMBER;
        row.near_misses += kind == CELL_NEAR_MISS;
        row.texts += kind == CELL_TEXT;
        row.has_quotes |= field.quoted;
    }
    return row;
}

/* Any row that the delimiter splits outweighs those that it does not. A tie goes to the later
 * rows, since titles come first. */
static void find_commonest_shape(table *t) {
    size_t most = t->cells = t->extent = 0;
    for (const sample_row *row = t->rows; row < t->rows + t->row_count; row++) {
        size_t alike = row->cells > 1 ? SAMPLE_ROWS : 0;
        for (const sample_row *other = t->rows; other <= row; other++)
            alike += other->numbers && other->cells == row->cells && other->extent == row->extent;
        if (row->numbers && alike >= most) {
            most = alike;
            t->cells = row->cells;
            t->extent = row->extent;
        }
    }
}

/* Rows of the common width that hold a number, twice if they hold nothing else, and a header
 * of that width above them. A delimiter that splits nothing scores nothing. */
static size_t score(const table *t) {
    size_t points = 0;
    for (const sample_row *row = t->rows; row < t->rows + t->row_count; row++)
        if (row->cells == t->cells && row->numbers)
            points += row->near_misses || row->texts ? 1 : 2;
        else if (row->cells == t->cells && !points && row->extent > 1)
            points = t->text.delimiter == BY_BLANKS ? 0 : 2;
    return t->cells > 1 || t->text.delimiter == WHOLE_LINES ? points : 0;
}

void take_sample(table *t, char delimiter) {
    /* A tie goes to the earlier: a comma may be inside a number, and a semicolon cannot. */
    const char *candidate = delimiter ? "" : "\t;|, \n";
    for (size_t best = 0; *candidate; candidate++) {
        take_sample(t, *candidate);
        if (score(t) > best) {
            best = score(t);
            delimiter = *candidate;
        }
    }
    t->text.delimiter = (char)(delimiter ? delimiter : WHOLE_LINES);
    cursor in = t->text;
    if (find_row(&in) && in.end - in.at > SAMPLE_BYTES)
        in.end = in.at + SAMPLE_BYTES;
    for (t->row_count = 0; t->row_count < SAMPLE_ROWS && !in.open_quote && find_row(&in);) {
        t->rows[t->row_count] = count_row(t, &in);
        t->row_count += t->rows[t->row_count].extent > 0;
    }
    find_commonest_shape(t);
}
