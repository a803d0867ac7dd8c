#include "datasets/tables/layout.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "datasets/tables/columns.h"
#include "datasets/tables/decimal.h"
#include "datasets/tables/header.h"

/* [1, 2, 3], as Python, NumPy and JSON print a list, perhaps over several lines. */
static bool strip_brackets(cursor *whole) {
    const char *start = whole->at, *end = whole->end;
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (end > start && isspace((unsigned char)end[-1]))
        end--;
    if (end - start < 2 || *start != '[' || end[-1] != ']' ||
        memchr(start, ']', (size_t)(end - start)) != end - 1)
        return false;
    whole->at = start + 1;
    whole->end = end - 1;
    whole->delimiter = BY_BLANKS;
    for (const char *each = ",;"; *each; each++)
        if (memchr(start, *each, (size_t)(end - start)))
            whole->delimiter = *each;
    return true;
}

/* Excel's first line, sep=; */
static bool take_declared_delimiter(cursor *whole) {
    const char *at = whole->at;
    if (whole->end - at < 6 || memcmp(at, "sep=", 4) != 0 || !is_line_end(at[5]) || at[4] == '"' ||
        is_line_end(at[4]))
        return false;
    whole->delimiter = at[4];
    whole->at += 5;
    return true;
}

/* Whether the sample's commas could as well be inside numbers: 1,5 or 1,234. A single line such as
 * 100,200,300 is a list, but 1,000,000 is not. */
static bool commas_could_be_marks(const sample *rows, size_t first_row) {
    bool zero_led = false;
    for (size_t row = first_row; row < rows->count; row++) {
        cursor in = sample_cursor(rows, row);
        in.delimiter = WHOLE_LINES;
        cell line;
        take_cell(&in, &line);
        if (rows->rows[row].has_quotes || !is_number(line, rows->mark))
            return false;
        zero_led |= memmem(line.start, (size_t)(line.end - line.start), ",0", 2) != NULL;
    }
    return rows->count - first_row > 1 || rows->cells == 2 || zero_led;
}

/* Unless a header, --column or a need for pairs says that there are several columns. */
static bool should_keep_lines_whole(const sample *rows, heading top, const strings *typed,
                                    int column_count) {
    if (rows->text.delimiter != ',' || top.first_row >= rows->count || column_count == 2)
        return false;
    if (top.has_header ? rows->rows[top.first_row - 1].cells > 1
                       : find_commented_header(rows, top.first_row) != NULL)
        return false;
    bool by_number = typed->count && is_column_number(typed->items[0], rows->cells);
    return (!by_number || rows->mark == ',') && commas_could_be_marks(rows, top.first_row);
}

static bool is_only_row(cursor in) {
    cell field;
    while (take_cell(&in, &field) && !in.open_quote)
        continue;
    while (!in.open_quote && find_row(&in)) {
        for (bool more = true; more;) {
            more = take_cell(&in, &field);
            if (!is_empty(field))
                return false;
        }
    }
    return true;
}

static bool check_commas(const sample *rows, heading top, failure *why) {
    bool evidence = top.has_header;
    for (size_t row = top.first_row; row < rows->count; row++)
        evidence |= rows->rows[row].has_quotes;
    return rows->mark != ',' || rows->text.delimiter != ',' || evidence ||
           fail(why, "commas separate its values, so they cannot also be decimal marks; leave out "
                     "--decimal comma, or separate the values with semicolons");
}

/* Such as "5 apples" or "about 5", but not "Run 5". */
static bool could_be_remarked_value(cell name, char mark) {
    size_t length = (size_t)(name.end - name.start);
    const char *first_space = memchr(name.start, ' ', length),
               *last_space = memrchr(name.start, ' ', length);
    return first_space && (is_number((cell){name.start, first_space}, mark) ||
                           (islower((unsigned char)*name.start) &&
                            is_number((cell){last_space + 1, name.end}, mark)));
}

/* A single column has only its first line to show whether that is a header. */
static bool check_header(const sample *rows, heading top, const strings *typed, failure *why) {
    if (!top.has_header || typed->count || rows->extent > 1)
        return true;
    cursor in = sample_cursor(rows, top.first_row - 1);
    cell name;
    take_cell(&in, &name);
    if (!could_be_remarked_value(name, rows->mark))
        return true;
    return fail(why, "line %" PRIu64 ": '%s' is not a number; give --column 1 if it is a header",
                line_number(rows->text.at, name.start), make_excerpt(name.start, name.end).chars);
}

static bool refuse_wordy(const sample *rows, failure *why) {
    if (rows->count == 0)
        return fail(why, "it holds no numbers");
    cursor in = sample_cursor(rows, rows->count - 1);
    in.delimiter = WHOLE_LINES;
    cell line;
    take_cell(&in, &line);
    return fail(why,
                "no numbers without words, units or symbols up to line %" PRIu64
                " ('%s'); --format raw takes a file's bytes as they are",
                line_number(rows->text.at, line.start), make_excerpt(line.start, line.end).chars);
}

static bool lay_out(sample *rows, const strings *typed, layout *out, failure *why) {
    if (rows->cells == 0)
        return refuse_wordy(rows, why);
    heading top = find_heading(rows, typed);
    if (should_keep_lines_whole(rows, top, typed, out->column_count)) {
        take_sample((cursor){rows->text.at, rows->text.end, WHOLE_LINES}, rows->mark, rows);
        top = find_heading(rows, typed);
    }
    if (top.first_row >= rows->count)
        return fail(why, "no rows follow its header");
    if (!check_commas(rows, top, why) || !check_header(rows, top, typed, why))
        return false;

    const sample_row *header = top.has_header ? &rows->rows[top.first_row - 1] : NULL;
    out->data = sample_cursor(rows, top.first_row);
    out->header = header ? header->start : find_commented_header(rows, top.first_row);
    out->titles = top.first_row - top.has_header;
    out->width = header ? header->cells : rows->cells;
    if (header && rows->text.delimiter == BY_BLANKS)
        out->width = rows->cells;
    bool named_columns = out->header && out->width > 1;
    out->is_list = !typed->count && !named_columns && rows->rows[top.first_row].cells > 1 &&
                   is_only_row(out->data);
    return out->is_list || choose_columns(rows, top.first_row, typed, out, why);
}

bool find_layout(const char *start, const char *end, char mark, const load_request *request,
                 layout *out, failure *why) {
    *out = (layout){.data = {start, end}, .column_count = request->fields == 2 ? 2 : 1};
    if (strip_brackets(&out->data)) {
        out->is_list = true;
        if (mark == ',' && out->data.delimiter == ',')
            out->data.delimiter = BY_BLANKS;
        return !request->columns || fail(why, "--column is for tables, and this is a list");
    }
    sample rows;
    if (take_declared_delimiter(&out->data))
        take_sample(out->data, mark, &rows);
    else
        sample_best_delimiter(out->data, mark, &rows);
    strings typed;
    bool ok = split_columns(request, &typed, why) && lay_out(&rows, &typed, out, why);
    strings_free(&typed);
    return ok;
}
