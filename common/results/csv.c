#include "results/csv.h"

#include <stdlib.h>
#include <string.h>

#include "support/alloc.h"
#include "support/delimited.h"
#include "support/numbers.h"

static bool needs_apostrophe(const char *value) {
    const char *start = value + strspn(value, "'");
    double number;
    return *start && strchr("=+-@\t\r", *start) && !parse_real(start, &number);
}

static void add_cell(text *out, const char *value) {
    /* Semicolons and tabs separate cells in some spreadsheets' locales. */
    const char *quote = strpbrk(value, ",;\t\"\r\n") ? "\"" : "";
    text_add(out, quote);
    if (needs_apostrophe(value))
        text_add(out, "'");
    for (const char *c = value; *c; c++)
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

csv_record csv_next_record(const char **at, char separator, strings *cells) {
    csv_record record = {0};
    /* Only a quote needs more than one line, so the rest of the text is not measured each time. */
    cursor in = {*at, *at + strcspn(*at, "\r\n"), separator, .keeps_blanks = true};
    cell field = {0};
    for (cursor before = in; next_cell(&in, &field); before = in) {
        if (in.open_quote && *in.end) {
            in = before;
            in.end += strlen(in.end);
            continue;
        }
        char *value = must_format("%.*s", (int)cell_length(field), field.start);
        if (field.quoted)
            undouble_quotes(value);
        else if (!record.stray_quote && strchr(value, '"'))
            record.stray_quote = field.start;
        strings_add(cells, value + (*value == '\'' && needs_apostrophe(value)));
        free(value);
    }
    const char *end = field.end + field.quoted;
    end += strcspn(end, "\r\n");
    record.ended = *end != '\0';
    end += *end == '\r';
    *at = end + (*end == '\n');
    return record;
}

bool csv_read_record(const char **at, char separator, strings *cells) {
    return csv_next_record(at, separator, cells).ended;
}
