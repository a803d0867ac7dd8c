#include "results/csv.h"

#include <string.h>

#include "support/numbers.h"

static bool needs_apostrophe(const char *cell) {
    const char *start = cell + strspn(cell, "'");
    double number;
    return *start && strchr("=+-@\t\r", *start) && !parse_real(start, &number);
}

static void add_cell(text *out, const char *cell) {
    /* Semicolons and tabs separate cells in some spreadsheets' locales. */
    const char *quote = strpbrk(cell, ",;\t\"\r\n") ? "\"" : "";
    text_add(out, quote);
    if (needs_apostrophe(cell))
        text_add(out, "'");
    for (const char *c = cell; *c; c++)
        text_add_bytes(out, *c == '"' ? "\"\"" : c, *c == '"' ? 2 : 1);
    text_add(out, quote);
}

void csv_add_record(text *out, const strings *cells) {
    for (size_t i = 0; i < cells->count; i++) {
        if (i)
            text_add(out, ",");
        add_cell(out, cells->items[i]);
    }
    text_add(out, "\r\n");
}

static const char *read_cell(const char *c, char separator, text *cell) {
    if (*c == '"') {
        for (c++; *c && (*c != '"' || c[1] == '"'); c++) {
            c += *c == '"';
            text_add_bytes(cell, c, 1);
        }
        c += *c == '"';
    }
    size_t length = strcspn(c, (const char[]){separator, '\r', '\n', '\0'});
    text_add_bytes(cell, c, length);
    return c + length;
}

bool csv_read_record(const char **cursor, char separator, strings *cells) {
    const char *c = *cursor;
    text cell = {0};
    for (;; c++) {
        cell.length = 0;
        c = read_cell(c, separator, &cell);
        const char *value = text_string(&cell);
        strings_add(cells, value + (*value == '\'' && needs_apostrophe(value)));
        if (*c != separator)
            break;
    }
    text_free(&cell);
    bool complete = *c != '\0';
    c += *c == '\r';
    *cursor = c + (*c == '\n');
    return complete;
}
