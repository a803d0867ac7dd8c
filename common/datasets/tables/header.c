#include "datasets/tables/header.h"

#include <stdlib.h>
#include <string.h>

#include "datasets/tables/columns.h"

static bool has_text_for_numbers(const sample *rows, size_t row, const bool *numeric) {
    cursor in = sample_cursor(rows, row);
    for (size_t column = 0; column < rows->extent && column < rows->rows[row].cells; column++) {
        cell field;
        take_cell(&in, &field);
        if (numeric[column] && classify_cell(field, rows->mark) == CELL_TEXT)
            return true;
    }
    return false;
}

static bool is_like_the_rest(const sample *rows, size_t row, const bool *numeric) {
    return rows->rows[row].numbers && rows->rows[row].extent >= rows->extent &&
           !has_text_for_numbers(rows, row, numeric);
}

/* Words that do not line up with the columns. */
static bool is_title(const sample *rows, size_t index) {
    const sample_row *row = &rows->rows[index];
    bool spans = rows->text.delimiter == BY_BLANKS ? row->cells == rows->cells : row->extent > 1;
    return row->texts && !row->numbers && rows->extent > 1 && !spans;
}

/* pandas names columns 0, 1, ..., and leaves its index unnamed. */
static bool is_default_pandas_header(const sample *rows, size_t row) {
    cursor in = sample_cursor(rows, row);
    cell field;
    bool more = take_cell(&in, &field), matches = more && is_empty(field);
    for (size_t name = 0; matches && more; name++) {
        more = take_cell(&in, &field);
        matches = same(make_excerpt(field.start, field.end).chars, format_count(name).chars);
    }
    return matches;
}

static bool could_be_header(const sample *rows, size_t index, const bool *numeric) {
    const sample_row *row = &rows->rows[index];
    if (row->numbers) {
        /* Years as names, after one that names a column of numbers. */
        cursor in = sample_cursor(rows, index);
        cell first;
        take_cell(&in, &first);
        return index == 0 && row->cells == rows->cells && rows->extent > 1 && numeric[0] &&
               classify_cell(first, rows->mark) == CELL_TEXT;
    }
    /* Where a header has names, a row of data that lacks its numbers has gaps or N/A. */
    bool too_short = row->texts && row->cells < rows->extent;
    return !is_title(rows, index) && (too_short || has_text_for_numbers(rows, index, numeric));
}

static bool names_a_column(const sample *rows, size_t row, const strings *typed) {
    strings names = read_names(sample_cursor(rows, row));
    bool found = false;
    for (size_t t = 0; t < typed->count; t++)
        for (size_t n = 0; n < names.count && !is_column_number(typed->items[t], rows->cells); n++)
            found |= name_match(names.items[n], typed->items[t]) > 0;
    strings_free(&names);
    return found;
}

/* Whether the two rows are on neighbouring lines and have the same shape. */
static bool continues(const sample *rows, size_t row) {
    const sample_row *above = &rows->rows[row - 1], *below = &rows->rows[row];
    return rows->extent > 1 && rows->text.delimiter != BY_BLANKS && !above->numbers &&
           above->extent >= below->extent && line_number(above->start, below->start) == 2;
}

static heading find_by_content(const sample *rows, size_t typical, const bool *numeric) {
    size_t row = typical;
    while (row > 0 && !could_be_header(rows, row - 1, numeric))
        row--;
    while (row > 1 && continues(rows, row - 1))
        row--;
    if (row > 0)
        return (heading){true, row};
    if (is_default_pandas_header(rows, 0))
        return (heading){true, 1};
    while (row < typical && is_title(rows, row))
        row++;
    return (heading){false, row};
}

heading find_heading(const sample *rows, const strings *typed) {
    bool *numeric = find_numeric_columns(rows, 0, rows->extent + 1);
    size_t typical = 0;
    while (typical + 1 < rows->count && !is_like_the_rest(rows, typical, numeric))
        typical++;
    heading found = find_by_content(rows, typical, numeric);
    free(numeric);

    if (found.has_header && names_a_column(rows, found.first_row - 1, typed))
        return found;
    for (size_t row = typical + 1; row-- > 0;)
        if (names_a_column(rows, row, typed))
            return (heading){true, row + 1};
    return found;
}

const char *find_commented_header(const sample *rows, size_t first_row) {
    const char *start = rows->text.at, *end = rows->rows[first_row].start;
    while (end > start && is_line_end(end[-1]))
        end--;
    const char *line = end;
    while (line > start && !is_line_end(line[-1]))
        line--;
    if (end - line < 3 || memcmp(line, "# ", 2) != 0)
        return NULL;
    strings names = read_names((cursor){line + 2, end, rows->text.delimiter});
    bool fits = names.count == rows->cells;
    strings_free(&names);
    return fits ? line + 2 : NULL;
}
