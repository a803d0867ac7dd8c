#include "datasets/tables/sample.h"

#include <ctype.h>
#include <strings.h>

#include "datasets/tables/decimal.h"
#include "support/alloc.h"

static bool stands_for_missing(cell field) {
    static const char *const words[] = {
        "na", "n/a", "n.a.", "null", "none", "nil",   "missing",      "-",           "--",
        "?",  ".",   "\\N",  "<NA>", "true", "false", "\xe2\x80\x93", "\xe2\x80\x94"};
    size_t length = (size_t)(field.end - field.start);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strlen(words[i]) == length && strncasecmp(field.start, words[i], length) == 0)
            return true;
    /* A spreadsheet's errors: #N/A, #DIV/0!, #NAME?, #### */
    return length > 2 && *field.start == '#' &&
           (field.end[-1] == '!' || field.end[-1] == '?' || field.end[-1] == '#' ||
            (length == 4 && memcmp(field.start, "#N/A", 4) == 0));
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
    if (is_empty(field))
        return CELL_EMPTY;
    if (is_number(field, mark))
        return CELL_NUMBER;
    return stands_for_missing(field) || starts_like_a_number(field) ? CELL_NEAR_MISS : CELL_TEXT;
}

static sample_row survey_row(cursor *in, char mark) {
    sample_row row = {in->at};
    for (bool more = true; more;) {
        cell field;
        more = take_cell(in, &field);
        /* 100 200 on a line of its own is two numbers. */
        bool several = in->delimiter == WHOLE_LINES && !mark && !field.quoted &&
                       memchr(field.start, ' ', (size_t)(field.end - field.start));
        cell_kind kind = classify_cell(field, mark);
        kind = several && kind == CELL_NUMBER ? CELL_NEAR_MISS : kind;
        kind = is_missing_value(field, row.cells, more) ? CELL_NEAR_MISS : kind;
        row.cells++;
        row.extent = kind == CELL_EMPTY ? row.extent : row.cells;
        row.numbers += kind == CELL_NUMBER;
        row.near_misses += kind == CELL_NEAR_MISS;
        row.texts += kind == CELL_TEXT;
        row.has_quotes |= field.quoted;
        if (in->open_quote)
            in->at = in->end;
    }
    return row;
}

/* Any row that the delimiter splits outweighs those that it does not. A tie goes to the later
 * rows, since titles come first. */
static void find_commonest_shape(sample *out) {
    size_t most = 0;
    for (const sample_row *row = out->rows; row < out->rows + out->count; row++) {
        size_t alike = 0;
        for (const sample_row *other = out->rows; row->numbers && other <= row; other++)
            alike += other->numbers && other->cells == row->cells && other->extent == row->extent;
        alike += alike && row->cells > 1 ? SAMPLE_ROWS : 0;
        if (alike && alike >= most) {
            most = alike;
            out->cells = row->cells;
            out->extent = row->extent;
        }
    }
}

void take_sample(cursor text, char mark, sample *out) {
    out->text = text;
    out->mark = mark;
    out->count = out->cells = out->extent = 0;
    find_row(&text);
    if (text.end - text.at > SAMPLE_BYTES)
        text.end = text.at + SAMPLE_BYTES;
    while (out->count < SAMPLE_ROWS && find_row(&text)) {
        out->rows[out->count] = survey_row(&text, mark);
        out->count += out->rows[out->count].extent > 0;
    }
    find_commonest_shape(out);
}

/* Rows of the common width that hold a number, twice if they hold nothing else, and a header
 * of that width above them. A delimiter that splits nothing scores nothing. */
static size_t score(const sample *rows) {
    size_t points = 0;
    if (rows->cells == 1 && rows->text.delimiter != WHOLE_LINES)
        return 0;
    for (const sample_row *row = rows->rows; row < rows->rows + rows->count; row++) {
        if (row->cells != rows->cells)
            continue;
        if (row->numbers)
            points += row->near_misses || row->texts ? 1 : 2;
        else if (points == 0 && row->extent > 1 && rows->text.delimiter != BY_BLANKS)
            points = 2;
    }
    return points;
}

/* A tie goes to the earlier: a comma may be inside a number, and a semicolon cannot. */
void sample_best_delimiter(cursor text, char mark, sample *out) {
    static const char delimiters[] = {'\t', ';', '|', ',', BY_BLANKS, WHOLE_LINES};
    size_t best_points = 0;
    char best = WHOLE_LINES;
    for (size_t i = 0; i < COUNT_OF(delimiters); i++) {
        text.delimiter = delimiters[i];
        take_sample(text, mark, out);
        if (score(out) > best_points) {
            best_points = score(out);
            best = text.delimiter;
        }
    }
    text.delimiter = best;
    take_sample(text, mark, out);
}

cursor sample_cursor(const sample *rows, size_t row) {
    return (cursor){rows->rows[row].start, rows->text.end, rows->text.delimiter};
}
