/* Works out a table's delimiter, where its data starts, and which columns to read. */
#include <ctype.h>
#include <inttypes.h>

#include "datasets/tables/table.h"

/* [1, 2, 3], as Python, NumPy and JSON print a list, perhaps over several lines. */
static bool find_bracketed_list(table *t) {
    const char *start = t->text.at, *end = t->text.end;
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (end > start && isspace((unsigned char)end[-1]))
        end--;
    size_t length = (size_t)(end - start);
    if (length < 2 || *start != '[' || memchr(start, ']', length) != end - 1)
        return false;
    bool commas = t->mark != ',' && memchr(start, ',', length);
    char delimiter = (char)(memchr(start, ';', length) ? ';' : commas ? ',' : BY_BLANKS);
    t->data = t->text = (cursor){start + 1, end - 1, delimiter};
    return true;
}

/* Excel's first line, sep=; */
static char take_declared_delimiter(cursor *whole) {
    const char *at = whole->at;
    if (whole->end - at < 6 || memcmp(at, "sep=", 4) != 0 || !is_line_end(at[5]) || at[4] == '"' ||
        is_line_end(at[4]))
        return 0;
    whole->at += 5;
    return at[4];
}

/* Whether the commas could as well be inside numbers, as in 1,5 or 1,234, and no header, --column
 * or need for pairs says otherwise. A single line such as 100,200,300 is a list, but 1,000,000 is
 * not. */
static bool commas_could_be_marks(const table *t) {
    if (t->text.delimiter != ',' || t->first_row >= t->row_count || t->fields > 1 ||
        (t->has_header ? t->rows[t->first_row - 1].cells > 1 : t->header != NULL) ||
        (t->typed.count && is_column_number(t->typed.items[0], t->cells) && t->mark != ','))
        return false;
    bool zero_led = false;
    for (const sample_row *row = t->rows + t->first_row; row < t->rows + t->row_count; row++) {
        cell line = first_cell(row->start, WHOLE_LINES);
        if (row->has_quotes || !is_number(line, t->mark))
            return false;
        zero_led |= memmem(line.start, cell_length(line), ",0", 2) != NULL;
    }
    return t->row_count - t->first_row > 1 || t->cells == 2 || zero_led;
}

static bool is_only_row(cursor in) {
    for (bool later = false; !in.open_quote && find_row(&in); later = true)
        for (cell field; next_cell(&in, &field);)
            if (later && cell_length(field))
                return false;
    return true;
}

static bool check_commas(const table *t) {
    bool evidence = t->has_header;
    for (size_t row = t->first_row; row < t->row_count; row++)
        evidence |= t->rows[row].has_quotes;
    return t->mark != ',' || t->text.delimiter != ',' || evidence ||
           fail(t->why, "commas separate its values, so they cannot also be decimal marks; leave "
                        "out --decimal comma, or separate the values with semicolons");
}

/* Above a single column, "5 apples" or "about 5" could be a value, though "Run 5" could not. */
static bool check_header(const table *t) {
    if (!t->has_header || t->typed.count || t->request->header || t->extent > 1)
        return true;
    cell name = first_cell(t->rows[t->first_row - 1].start, t->text.delimiter);
    const char *first_space = memchr(name.start, ' ', cell_length(name)),
               *last_space = memrchr(name.start, ' ', cell_length(name));
    bool remarked = first_space && (is_number((cell){name.start, first_space}, t->mark) ||
                                    (islower((unsigned char)*name.start) &&
                                     is_number((cell){last_space + 1, name.end}, t->mark)));
    return !remarked ||
           fail_at(t, name.start, "'%s' is not a number; give --header yes if it is a header",
                   show_cell(name).chars);
}

static bool split_columns(table *t) {
    const char *columns = t->request->columns;
    if (columns && !*columns)
        return fail(t->why, "--column needs a name, or a number from 1");
    t->typed = strings_split(columns ? columns : "", t->fields > 1 ? ',' : '\0');
    return !columns || t->typed.count == t->fields ||
           fail(t->why, "%s are needed, so --column takes %zu, separated by commas",
                describe_groups(t->request).chars, t->fields);
}

static bool check_has_numbers(const table *t) {
    if (t->cells || !t->row_count)
        return t->cells || fail(t->why, "it holds no numbers");
    cell line = first_cell(t->rows[t->row_count - 1].start, WHOLE_LINES);
    return fail(t->why,
                "no numbers without words, units or symbols up to line %" PRIu64
                " ('%s'); --format raw takes a file's bytes as they are",
                line_number(t->line_1, line.start), show_cell(line).chars);
}

bool find_layout(table *t) {
    const load_request *request = t->request;
    if ((t->is_list = find_bracketed_list(t)))
        return !(request->columns || (request->header && same(request->header, "yes"))) ||
               fail(t->why, "--%s is for tables, and this is a list",
                    request->columns ? "column" : "header yes");
    take_sample(t, take_declared_delimiter(&t->text));
    if (!split_columns(t) || !check_has_numbers(t))
        return false;
    find_heading(t);
    if (commas_could_be_marks(t)) {
        take_sample(t, WHOLE_LINES);
        find_heading(t);
    }
    if (t->first_row >= t->row_count)
        return fail(t->why, "no rows follow its header");
    if (!check_commas(t) || !check_header(t))
        return false;

    const sample_row *first = &t->rows[t->first_row];
    t->data = first->start;
    if (t->header)
        t->names = read_names((cursor){t->header, t->text.end, t->text.delimiter});
    t->width = t->has_header && t->text.delimiter != BY_BLANKS ? first[-1].cells : t->cells;
    t->is_list =
        !t->typed.count && !(t->header && t->width > 1) && first->cells > 1 && is_only_row(t->data);
    return t->is_list || choose_columns(t);
}
