/* Tables and lists of numbers. The code in tables/ finds the layout; this walks the rows. */
#include "datasets/tables/table.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

#include "datasets/convert.h"

#define OPEN_QUOTE "a quote is opened and never closed"

/* A delimiter may end a line, but between two values nothing may be missing. */
static bool read_list_row(table *t, cursor *row) {
    for (cell field, gap = {0}; next_cell(row, &field);) {
        if (row->open_quote)
            return fail_at(t, field.start, OPEN_QUOTE);
        if (!cell_length(field))
            gap = field;
        else if (!add_value(t, gap.start ? gap : field))
            return false;
    }
    return true;
}

static bool read_table_row(table *t, cursor *row, const char **last_row) {
    const char *start = row->at;
    cell chosen[LOAD_MAX_FIELDS];
    size_t extent = 0, found = 0;
    for (cell field; next_cell(row, &field);) {
        if (row->open_quote)
            return fail_at(t, field.start, OPEN_QUOTE);
        extent = is_filled(row, field) ? row->cells : extent;
        for (size_t i = 0; i < t->fields; i++)
            if (t->columns[i] == row->cells - 1) {
                chosen[i] = field;
                found++;
            }
    }
    if (extent == 0)
        return true;
    *last_row = start;
    /* Between blanks, a missing cell would move the others into the wrong columns. */
    bool by_blanks = row->delimiter == BY_BLANKS;
    if (extent > t->width || found < t->fields || (by_blanks && row->cells < t->width))
        return fail_at(t, start, "it has %zu field%s where the %s %zu", row->cells,
                       row->cells == 1 ? "" : "s",
                       t->header && !by_blanks ? "header has" : "other lines have", t->width);
    for (size_t i = 0; i < found; i++)
        if (!add_value(t, chosen[i]))
            return false;
    return true;
}

/* Such as "# of cats,3". In "# 2,3" the row has plainly been commented out. */
static bool comment_could_be_row(const table *t, cursor comment) {
    bool labelled = false, has_value = false;
    for (cell field; next_cell(&comment, &field);) {
        labelled |= comment.cells == 1 && classify_cell(field, t->mark) == CELL_TEXT;
        has_value |= comment.cells == t->columns[0] + 1 && is_number(field, t->mark);
    }
    return labelled && has_value && comment.cells == t->width;
}

static bool check_skipped_lines(const table *t, const char *at, const char *end) {
    for (; at < end && !t->is_list && t->text.delimiter != BY_BLANKS; at++)
        if (*at == '#' && is_line_end(at[-1]) &&
            comment_could_be_row(t, (cursor){at + 1, end, t->text.delimiter}))
            return fail_at(
                t, at,
                "this could be a comment or a row; remove it, or put its first field in quotes");
    return true;
}

/* Total, Sum, Summe or Suma, but not Summer. */
static bool is_labelled_total(cursor row) {
    for (cell field; next_cell(&row, &field);) {
        excerpt label = show_cell(field);
        size_t letters = 0;
        while (isalpha((unsigned char)label.chars[letters]))
            letters++;
        if (strcasestr(label.chars, "total") ||
            (strncasecmp(label.chars, "sum", 3) == 0 && letters <= strlen("summe")))
            return true;
    }
    return false;
}

/* A spreadsheet's closing total would count every value twice. */
static bool check_no_total(const table *t, const char *last_row) {
    const array *values = t->values;
    if (!last_row || values->count <= t->fields ||
        !is_labelled_total((cursor){last_row, t->text.end, t->text.delimiter}))
        return true;
    double sum = 0, last = 0;
    for (uint64_t i = t->fields - 1; i < values->count; i += t->fields) {
        sum += last;
        last = nearest_double(number_at(values->type, values->values, i));
    }
    return !(fabs(sum - last) < 0.01 * fabs(last)) ||
           fail_at(
               t, last_row,
               "this row is the total of those above it; remove it, or its label if it is data");
}

static bool read_rows(table *t) {
    cursor row = t->data;
    const char *last_row = NULL;
    for (const char *skipped = t->header ? t->header + 1 : row.at;; skipped = row.at) {
        bool found = find_row(&row);
        if (!check_skipped_lines(t, skipped, row.at))
            return false;
        if (!found)
            return check_no_total(t, last_row);
        if (!(t->is_list ? read_list_row(t, &row) : read_table_row(t, &row, &last_row)))
            return false;
    }
}

/* A header such as city,2024 cannot be told from data, so the user hears what was assumed. */
static void warn_about_heading(const table *t, loaded_file *file) {
    size_t titles = t->first_row - t->has_header;
    const char *told = t->request->header;
    char skipped[64] = "";
    if (titles)
        snprintf(skipped, sizeof skipped, " (%zu row%s above it skipped)", titles,
                 titles == 1 ? "" : "s");
    uint64_t line = line_number(t->line_1, t->has_header ? t->header : t->data.at);
    if (!told && !t->header && (titles || (t->width > 1 && !t->is_list)))
        warn_about(file,
                   "no header was found, so line %" PRIu64
                   " is read as data%s; --header yes or --header no settles it",
                   line, skipped);
    else if (told && !t->has_header && titles)
        warn_about(file, "the data is read from line %" PRIu64 "%s", line, skipped);
    else if (told && t->has_header && t->rows[titles].numbers &&
             (titles || find_commented_header(t, 0)))
        warn_about(file, "line %" PRIu64 " is taken as the header%s", line,
                   titles ? skipped : ", and not the comment above it");
}

static void describe_layout(const table *t, loaded_file *file) {
    bool grouped = !t->is_list && t->fields > 1;
    file->dimensions = grouped ? 2 : 1;
    file->shape[0] = file->data.count / (grouped ? t->fields : 1);
    file->shape[1] = grouped ? t->fields : 0;

    char delimiter = t->text.delimiter;
    size_t titles = t->first_row - t->has_header;
    if (t->is_list)
        note_choice(file, "a list");
    for (size_t i = 0; !t->is_list && (t->width > 1 || t->header) && i < t->fields; i++)
        note_choice(file, "column %s", describe_column(t, t->columns[i]).chars);
    if (delimiter != WHOLE_LINES)
        note_choice(file, "separated by %s",
                    delimiter == BY_BLANKS ? "spaces"
                    : delimiter == '\t'    ? "tabs"
                                           : (char[]){'\'', delimiter, '\'', '\0'});
    if (t->header)
        note_choice(file, "header on line %" PRIu64, line_number(t->line_1, t->header));
    if (titles)
        note_choice(file, "%zu title line%s skipped", titles, titles == 1 ? "" : "s");
    if (t->mark == ',')
        note_choice(file, "decimal comma");
    warn_about_heading(t, file);
}

static bool read_table(source *in, const load_request *request, loaded_file *file, failure *why) {
    table t = {request, why, .fields = request->fields > 1 ? (size_t)request->fields : 1,
               .values = &file->data, .wanted = wanted_types(request)};
    if (t.wanted & RUNGS_TYPE_BIT(RUNGS_F64))
        t.wanted &= ~RUNGS_TYPE_BIT(RUNGS_F32);
    file->data.type = narrowest_type(t.left = t.wanted);
    if (request->decimal)
        t.mark = (char)(same(request->decimal, "comma") ? ',' : '.');

    array storage = {0};
    const char *encoding;
    bool ok = decode_text(in, &t.text, &storage, &encoding, why);
    t.line_1 = t.text.at;
    ok = ok && find_layout(&t) && read_rows(&t) &&
         recast_values(&file->data, file->data.type, file->data.count, why);
    if (ok)
        describe_layout(&t, file);
    if (encoding)
        note_choice(file, "%.6s", encoding);
    strings_free(&t.typed);
    strings_free(&t.names);
    array_free(&storage);
    return ok;
}

const file_format TABLE_FORMAT = {"table", "table", "csv tsv txt tab ", NULL, read_table};
