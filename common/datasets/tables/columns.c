#include "datasets/tables/columns.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "datasets/tables/decimal.h"
#include "support/alloc.h"
#include "support/suggest.h"

/* Such as $5, 5%, (5) or [[5, or with a euro, pound or yen sign. */
static bool is_number_with_symbols(cell field, char mark) {
    static const char symbols[] = "$%()[] \xe2\x82\xac\xc2\xa3\xa5\xa0";
    while (!is_empty(field) && memchr(symbols, *field.start, sizeof symbols - 1))
        field.start++;
    while (!is_empty(field) && memchr(symbols, field.end[-1], sizeof symbols - 1))
        field.end--;
    return is_number(field, mark);
}

bool *find_numeric_columns(const sample *rows, size_t first_row, size_t width) {
    struct {
        int numbers, others;
    } *tally = must_calloc(width + 1, sizeof *tally);
    for (size_t row = first_row; row < rows->count; row++) {
        cursor in = sample_cursor(rows, row);
        size_t cells = rows->rows[row].numbers ? rows->rows[row].cells : 0;
        for (size_t column = 0; column < width && column < cells; column++) {
            cell field;
            take_cell(&in, &field);
            cell_kind kind = classify_cell(field, rows->mark);
            tally[column].numbers +=
                kind == CELL_NUMBER ||
                (kind == CELL_NEAR_MISS && is_number_with_symbols(field, rows->mark));
            tally[column].others += kind == CELL_TEXT;
        }
    }
    bool *numeric = must_calloc(width + 1, sizeof *numeric);
    for (size_t column = 0; column < width; column++)
        numeric[column] = tally[column].numbers && tally[column].numbers >= tally[column].others;
    free(tally);
    return numeric;
}

strings read_names(cursor row) {
    strings names = {0};
    if (row.at && row.end - row.at > SAMPLE_BYTES)
        row.end = row.at + SAMPLE_BYTES;
    for (bool more = row.at != NULL; more && !row.open_quote;) {
        cell field;
        more = take_cell(&row, &field);
        excerpt name = make_excerpt(field.start, field.end);
        for (char *quote = name.chars; field.quoted && (quote = strstr(quote, "\"\"")); quote++)
            memmove(quote, quote + 1, strlen(quote));
        strings_add(&names, name.chars);
    }
    return names;
}

static strings header_names(const layout *table) {
    return read_names((cursor){table->header, table->data.end, table->data.delimiter});
}

/* Between blanks, a name of two words or a column with none shifts the names after it. */
static bool names_line_up(const strings *names, const layout *table) {
    return table->data.delimiter != BY_BLANKS || !table->header || names->count == table->width;
}

int name_match(const char *name, const char *typed) {
    return same(name, typed) ? 2 : strcasecmp(name, typed) == 0;
}

bool split_columns(const load_request *request, strings *typed, failure *why) {
    *typed = (strings){0};
    if (!request->columns)
        return true;
    if (!*request->columns)
        return fail(why, "--column needs a name, or a number from 1");
    if (request->fields != 2) {
        strings_add(typed, request->columns);
        return true;
    }
    *typed = strings_split(request->columns, ',');
    return typed->count == 2 ||
           fail(why, "pairs of values are needed, so --column takes two, such as --column 1,2");
}

static bool is_digits(const char *typed) {
    return *typed && !typed[strspn(typed, "0123456789")];
}

bool is_column_number(const char *typed, size_t width) {
    return is_digits(typed) && strtoull(typed, NULL, 10) - 1 < width;
}

static bool find_named(const strings *names, const char *typed, size_t width, size_t *column,
                       failure *why) {
    int best = 0;
    size_t matches = 0;
    for (size_t i = 0; i < names->count; i++) {
        int match = name_match(names->items[i], typed);
        matches = match > best ? 1 : matches + (match && match == best);
        *column = match > best ? i : *column;
        best = match > best ? match : best;
    }
    if (matches > 0)
        return matches == 1 ||
               fail(why, "%zu columns are named '%s'; give --column a number, such as %zu", matches,
                    typed, *column + 1);
    if (is_digits(typed))
        return fail(why, "there is no column %s: they are numbered from 1 to %zu", typed, width);
    if (strchr(typed, ','))
        return fail(why, "no column is named '%s', and this problem takes just one", typed);
    if (names->count == 0)
        return fail(why, "no header names a column '%s'; give --column a number from 1 to %zu",
                    typed, width);
    return fail_unknown(why, "column", typed, names);
}

static bool choose_typed(const strings *typed, layout *table, failure *why) {
    strings names = header_names(table);
    bool ok = true;
    for (size_t i = 0; ok && i < typed->count; i++) {
        if (is_column_number(typed->items[i], table->width))
            table->columns[i] = strtoull(typed->items[i], NULL, 10) - 1;
        else if (!names_line_up(&names, table))
            ok = fail(why, "its header has %zu word%s for %zu columns; give --column a number",
                      names.count, names.count == 1 ? "" : "s", table->width);
        else
            ok = find_named(&names, typed->items[i], table->width, &table->columns[i], why);
    }
    strings_free(&names);
    return ok;
}

excerpt describe_column(const layout *table, size_t column) {
    strings names = header_names(table);
    excerpt out;
    if (names_line_up(&names, table) && column < names.count && *names.items[column])
        snprintf(out.chars, sizeof out.chars, "%zu (%.100s)", column + 1, names.items[column]);
    else
        snprintf(out.chars, sizeof out.chars, "%zu", column + 1);
    strings_free(&names);
    return out;
}

static bool choose_numeric(const bool *numeric, layout *table, failure *why) {
    enum { MOST_LISTED = 6 };
    size_t found = 0, wanted = (size_t)table->column_count;
    text listed = {0};
    for (size_t column = 0; column < table->width; column++) {
        if (!numeric[column] && table->width > wanted)
            continue;
        if (found < wanted)
            table->columns[found] = column;
        if (++found <= MOST_LISTED && listed.length < 300)
            text_add_item(&listed, ", ", describe_column(table, column).chars);
    }
    if (found > wanted)
        describe_failure(why, "%zu columns hold numbers: %s%s; choose with --column %s", found,
                         text_string(&listed), found > MOST_LISTED ? ", ..." : "",
                         wanted == 2 ? "FIRST,SECOND" : "NAME or --column N");
    else if (found < wanted)
        describe_failure(why, found
                                  ? "pairs of values are needed, and only one column holds numbers"
                                  : "no column holds mostly numbers; choose with --column");
    text_free(&listed);
    return found == wanted;
}

bool choose_columns(const sample *rows, size_t first_row, const strings *typed, layout *table,
                    failure *why) {
    if (typed->count)
        return choose_typed(typed, table, why);
    bool *numeric = find_numeric_columns(rows, first_row, table->width);
    bool ok = choose_numeric(numeric, table, why);
    free(numeric);
    return ok;
}
