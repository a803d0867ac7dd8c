#include <stdlib.h>
#include <strings.h>

#include "datasets/tables/table.h"
#include "support/alloc.h"
#include "support/suggest.h"

/* Such as $5, 5%, (5) or [[5, or with a euro, pound or yen sign. */
static bool is_number_with_symbols(cell field, char mark) {
    static const char symbols[] = "$%()[] \xe2\x82\xac\xc2\xa3\xa5\xa0";
    while (cell_length(field) && memchr(symbols, *field.start, sizeof symbols - 1))
        field.start++;
    while (cell_length(field) && memchr(symbols, field.end[-1], sizeof symbols - 1))
        field.end--;
    return is_number(field, mark);
}

/* Those with no fewer numbers than words. Prices and percentages count, so that a column of ids
 * beside them is not taken for the data. */
bool *find_numeric_columns(const table *t, size_t first_row, size_t width) {
    bool *numeric = must_calloc(width + 1, sizeof *numeric);
    int *lead = must_calloc(width + 1, sizeof *lead);
    for (const sample_row *row = t->rows + first_row; row < t->rows + t->row_count; row++) {
        cursor in = row->start;
        cell field;
        for (size_t i = 0; row->numbers && i < width && i < row->cells && next_cell(&in, &field);
             i++) {
            cell_kind kind = classify_cell(field, t->mark);
            bool is_value = kind == CELL_NUMBER ||
                            (kind == CELL_NEAR_MISS && is_number_with_symbols(field, t->mark));
            numeric[i] |= is_value;
            lead[i] += is_value - (kind == CELL_TEXT);
        }
    }
    for (size_t i = 0; i < width; i++)
        numeric[i] &= lead[i] >= 0;
    free(lead);
    return numeric;
}

strings read_names(cursor row) {
    strings names = {0};
    if (row.end - row.at > SAMPLE_BYTES)
        row.end = row.at + SAMPLE_BYTES;
    for (cell field; next_cell(&row, &field);) {
        strings_add(&names, show_cell(field).chars);
        if (field.quoted)
            undouble_quotes(names.items[names.count - 1]);
    }
    return names;
}

/* Between blanks, a name of two words or a column with none shifts the names after it. */
static bool names_line_up(const table *t) {
    return t->text.delimiter != BY_BLANKS || !t->header || t->names.count == t->width;
}

static bool is_digits(const char *typed) {
    return *typed && !typed[strspn(typed, "0123456789")];
}

bool is_column_number(const char *typed, size_t width) {
    return is_digits(typed) && strtoull(typed, NULL, 10) - 1 < width;
}

static bool find_column(const table *t, const char *typed, size_t *column) {
    *column = strtoull(typed, NULL, 10) - 1;
    if (is_column_number(typed, t->width))
        return true;
    if (!names_line_up(t))
        return fail(t->why, "its header has %zu word%s for %zu columns; give --column a number",
                    t->names.count, t->names.count == 1 ? "" : "s", t->width);
    size_t matches = 0;
    int (*compare)(const char *, const char *) =
        strings_find(&t->names, typed) < 0 ? strcasecmp : strcmp;
    for (size_t i = 0; i < t->names.count; i++)
        if (compare(t->names.items[i], typed) == 0 && matches++ == 0)
            *column = i;
    if (matches > 0)
        return matches == 1 ||
               fail(t->why, "%zu columns are named '%s'; give --column a number, such as %zu",
                    matches, typed, *column + 1);
    if (is_digits(typed))
        return fail(t->why, "there is no column %s: they are numbered from 1 to %zu", typed,
                    t->width);
    if (strchr(typed, ','))
        return fail(t->why, "no column is named '%s', and this problem takes just one", typed);
    if (t->names.count == 0)
        return fail(t->why, "no header names a column '%s'; give --column a number from 1 to %zu",
                    typed, t->width);
    return fail_unknown(t->why, "column", typed, &t->names);
}

excerpt describe_column(const table *t, size_t column) {
    excerpt out;
    if (names_line_up(t) && column < t->names.count && *t->names.items[column])
        snprintf(out.chars, sizeof out.chars, "%zu (%.100s)", column + 1, t->names.items[column]);
    else
        snprintf(out.chars, sizeof out.chars, "%zu", column + 1);
    return out;
}

static bool choose_numeric(table *t) {
    enum { MOST_LISTED = 6 };
    bool *numeric = find_numeric_columns(t, t->first_row, t->width);
    size_t found = 0;
    text listed = {0};
    for (size_t column = 0; column < t->width; column++) {
        if (!numeric[column] && t->width > t->fields)
            continue;
        if (found < t->fields)
            t->columns[found] = column;
        if (++found <= MOST_LISTED && listed.length < 300)
            text_add_item(&listed, ", ", describe_column(t, column).chars);
    }
    if (found > t->fields)
        describe_failure(t->why, "%zu columns hold numbers: %s%s; choose with --column %s%s", found,
                         text_string(&listed), found > MOST_LISTED ? ", ..." : "",
                         t->fields > 1 ? "FIRST,SECOND" : "NAME or --column N",
                         t->fields > 2 ? ",..." : "");
    else if (!found)
        describe_failure(t->why, "no column holds mostly numbers; choose with --column");
    else if (found < t->fields)
        describe_failure(t->why, "%s are needed, and only %zu column%s numbers",
                         describe_groups(t->request).chars, found,
                         found == 1 ? " holds" : "s hold");
    text_free(&listed);
    free(numeric);
    return found == t->fields;
}

bool choose_columns(table *t) {
    for (size_t i = 0; i < t->typed.count; i++)
        if (!find_column(t, t->typed.items[i], &t->columns[i]))
            return false;
    return t->typed.count || choose_numeric(t);
}
