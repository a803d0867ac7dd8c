/* Tells a table's titles and header from its data. Where a row could be data, it is: reading it
 * then fails with its line, which is better than dropping a value. */
#include <stdlib.h>
#include <strings.h>

#include "datasets/tables/table.h"

static bool has_text_for_numbers(const table *t, const sample_row *row, const bool *numeric) {
    cursor in = row->start;
    for (cell field; in.cells < t->extent && in.cells < row->cells && next_cell(&in, &field);)
        if (numeric[in.cells - 1] && classify_cell(field, t->mark) == CELL_TEXT)
            return true;
    return false;
}

/* Words that do not line up with the columns. */
static bool is_title(const table *t, const sample_row *row) {
    bool spans = t->text.delimiter == BY_BLANKS ? row->cells == t->cells : row->extent > 1;
    return row->texts && !row->numbers && t->extent > 1 && !spans;
}

/* pandas names columns 0, 1, ..., and leaves its index unnamed. */
static bool is_default_pandas_header(cursor in) {
    for (cell field; next_cell(&in, &field);)
        if (!same(show_cell(field).chars, in.cells == 1 ? "" : format_count(in.cells - 2).chars))
            return false;
    return in.cells > 1;
}

static bool could_be_header(const table *t, const sample_row *row, const bool *numeric) {
    /* Years as names, after one that names a column of numbers. */
    if (row->numbers)
        return row == t->rows && row->cells == t->cells && t->extent > 1 && numeric[0] &&
               classify_cell(first_cell(row->start, t->text.delimiter), t->mark) == CELL_TEXT;
    /* Where a header has names, a row of data that lacks its numbers has gaps or N/A. */
    bool too_short = row->texts && row->cells < t->extent;
    return !is_title(t, row) && (too_short || has_text_for_numbers(t, row, numeric));
}

static bool names_a_typed_column(const table *t, size_t row) {
    strings names = read_names(t->rows[row].start);
    bool found = false;
    for (size_t i = 0; i < t->typed.count; i++)
        for (size_t n = 0; n < names.count && !is_column_number(t->typed.items[i], t->cells); n++)
            found |= strcasecmp(names.items[n], t->typed.items[i]) == 0;
    strings_free(&names);
    return found;
}

/* Whether the row is on the line after the one above it, and has the same shape. */
static bool continues(const table *t, const sample_row *row) {
    return t->extent > 1 && t->text.delimiter != BY_BLANKS && !row[-1].numbers &&
           row[-1].extent >= row->extent && line_number(row[-1].start.at, row->start.at) == 2;
}

/* The row after the header, or 0. A row that holds a name from --column is the header. */
static size_t row_after_header(const table *t, size_t typical, const bool *numeric) {
    size_t row = typical;
    while (row > 0 && !could_be_header(t, &t->rows[row - 1], numeric))
        row--;
    while (row > 1 && continues(t, &t->rows[row - 1]))
        row--;
    row = row ? row : is_default_pandas_header(t->rows[0].start);
    if (row && names_a_typed_column(t, row - 1))
        return row;
    for (size_t named = typical + 1; named > 0; named--)
        if (names_a_typed_column(t, named - 1))
            return named;
    return row;
}

const char *find_commented_header(const table *t, size_t first_row) {
    const char *start = t->text.at, *end = t->rows[first_row].start.at;
    while (end > start && is_line_end(end[-1]))
        end--;
    const char *line = end;
    while (line > start && !is_line_end(line[-1]))
        line--;
    if (end - line < 3 || memcmp(line, "# ", 2) != 0)
        return NULL;
    strings names = read_names((cursor){line + 2, end, t->text.delimiter});
    bool fits = names.count == t->cells;
    strings_free(&names);
    return fits ? line + 2 : NULL;
}

void find_heading(table *t) {
    bool *numeric = find_numeric_columns(t, 0, t->extent + 1);
    const sample_row *row = t->rows;
    while (row + 1 < t->rows + t->row_count &&
           (!row->numbers || row->extent < t->extent || has_text_for_numbers(t, row, numeric)))
        row++;
    size_t typical = (size_t)(row - t->rows);
    const char *told = t->request->header;
    bool denied = told && same(told, "no");
    t->first_row = denied ? 0 : row_after_header(t, typical, numeric);
    free(numeric);

    t->has_header = t->first_row > 0;
    while (!t->has_header && t->first_row < typical && is_title(t, &t->rows[t->first_row]))
        t->first_row++;
    if (!t->has_header && told && !denied) {
        t->has_header = true;
        t->first_row++;
    }
    t->header =
        t->has_header ? t->rows[t->first_row - 1].start.at : find_commented_header(t, t->first_row);
}
