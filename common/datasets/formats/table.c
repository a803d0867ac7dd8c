/* Tables and lists of numbers. The code in tables/ finds the layout; this walks the rows. */
#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

#include "datasets/convert.h"
#include "datasets/formats/format.h"
#include "datasets/tables/columns.h"
#include "datasets/tables/decimal.h"
#include "datasets/tables/values.h"

static bool refuse_quote(const reader *in, cell field) {
    describe_failure(in->why, "a quote is opened and never closed");
    return blame_line(in, field.start);
}

/* A delimiter may end a line, but between two values nothing may be missing. */
static bool read_list_row(reader *in, cursor *row) {
    cell field, gap = {0};
    for (bool more = true; more;) {
        if (!gap.start)
            add_plain_values(in, row);
        more = take_cell(row, &field);
        if (row->open_quote)
            return refuse_quote(in, field);
        if (is_empty(field))
            gap = field;
        else if (!add_cell(in, gap.start ? &gap : &field))
            return false;
    }
    return true;
}

static bool refuse_width(const reader *in, const char *row, size_t cells) {
    bool by_header = in->table.header && in->table.data.delimiter != BY_BLANKS;
    describe_failure(in->why, "it has %zu field%s where the %s %zu", cells, cells == 1 ? "" : "s",
                     by_header ? "header has" : "other lines have", in->table.width);
    return blame_line(in, row);
}

static bool read_table_row(reader *in, cursor *row) {
    const layout *table = &in->table;
    const char *start = row->at;
    cell other, chosen[2] = {0};
    size_t cells = 0, extent = 0;
    for (bool more = true; more; cells++) {
        cell *field = cells == table->columns[0]   ? &chosen[0]
                      : cells == table->columns[1] ? &chosen[1]
                                                   : &other;
        more = take_cell(row, field);
        if (row->open_quote)
            return refuse_quote(in, *field);
        extent = is_empty(*field) && !is_missing_value(*field, cells, more) ? extent : cells + 1;
    }
    if (extent == 0)
        return true;
    in->last_row = start;
    bool pairs = table->column_count == 2;
    const cell *first = &chosen[0], *second = &chosen[table->columns[1] != table->columns[0]];
    /* Between blanks, a missing cell would move the others into the wrong columns. */
    if (extent > table->width || !first->start || (pairs && !second->start) ||
        (row->delimiter == BY_BLANKS && cells < table->width))
        return refuse_width(in, start, cells);
    return add_cell(in, first) && (!pairs || add_cell(in, second));
}

/* Such as "# of cats,3". In "# 2,3" the row has plainly been commented out. */
static bool comment_could_be_row(const reader *in, cursor comment) {
    size_t cells = 0;
    bool labelled = false, has_value = false;
    for (bool more = true; more && !comment.open_quote; cells++) {
        cell field;
        more = take_cell(&comment, &field);
        labelled |= cells == 0 && classify_cell(field, in->mark) == CELL_TEXT;
        has_value |= cells == in->table.columns[0] && is_number(field, in->mark);
    }
    return labelled && has_value && cells == in->table.width;
}

static bool check_skipped_lines(const reader *in, const char *at, const char *end) {
    char delimiter = in->table.data.delimiter;
    if (in->table.is_list || delimiter == BY_BLANKS)
        return true;
    for (; at < end && (at = memchr(at, '#', (size_t)(end - at))); at++) {
        if (is_line_end(at[-1]) && comment_could_be_row(in, (cursor){at + 1, end, delimiter})) {
            describe_failure(in->why, "this could be a comment or a row; remove it, or put its "
                                      "first field in quotes");
            return blame_line(in, at);
        }
    }
    return true;
}

/* Sum, Summe or Suma, but not Summer. */
static bool starts_with_sum(const char *label) {
    size_t letters = 0;
    while (isalpha((unsigned char)label[letters]))
        letters++;
    return strncasecmp(label, "sum", 3) == 0 && letters <= strlen("summe");
}

static bool is_labelled_total(cursor row) {
    for (bool more = true; more;) {
        cell field;
        more = take_cell(&row, &field);
        excerpt label = make_excerpt(field.start, field.end);
        if (strcasestr(label.chars, "total") || starts_with_sum(label.chars))
            return true;
    }
    return false;
}

/* A spreadsheet's closing total would count every value twice. */
static bool check_no_total(const reader *in) {
    const array *values = in->values;
    uint64_t step = (uint64_t)in->table.column_count;
    if (!in->last_row || values->count <= step ||
        !is_labelled_total((cursor){in->last_row, in->table.data.end, in->table.data.delimiter}))
        return true;
    double sum = 0,
           last = nearest_double(number_at(values->type, values->values, values->count - 1));
    for (uint64_t i = step - 1; i + 1 < values->count; i += step)
        sum += nearest_double(number_at(values->type, values->values, i));
    if (!(fabs(sum - last) < 0.01 * fabs(last)))
        return true;
    describe_failure(
        in->why, "this row is the total of those above it; remove it, or its label if it is data");
    return blame_line(in, in->last_row);
}

static void note_layout(const reader *in, loaded_file *file) {
    const layout *table = &in->table;
    char delimiter = table->data.delimiter;
    if (table->is_list)
        note_choice(file, "a list");
    for (int i = 0;
         !table->is_list && (table->width > 1 || table->header) && i < table->column_count; i++)
        note_choice(file, "column %s", describe_column(table, table->columns[i]).chars);
    if (delimiter != WHOLE_LINES)
        note_choice(file, "separated by %s",
                    delimiter == BY_BLANKS ? "spaces"
                    : delimiter == '\t'    ? "tabs"
                                           : (char[]){'\'', delimiter, '\'', '\0'});
    if (table->header)
        note_choice(file, "header on line %" PRIu64, line_number(in->text, table->header));
    if (table->titles)
        note_choice(file, "%zu title line%s skipped", table->titles, table->titles == 1 ? "" : "s");
    if (in->mark == ',')
        note_choice(file, "decimal comma");
}

static bool read_rows(reader *in) {
    cursor row = in->table.data;
    if (in->table.header && !check_skipped_lines(in, in->table.header + 1, row.at))
        return false;
    for (;;) {
        const char *skipped = row.at;
        bool found = find_row(&row);
        if (row.at - skipped > 1 && !check_skipped_lines(in, skipped, row.at))
            return false;
        if (!found)
            return true;
        if (!(in->table.is_list ? read_list_row(in, &row) : read_table_row(in, &row)))
            return false;
        if (row.delimiter == WHOLE_LINES && in->table.column_count == 1) {
            find_row(&row);
            add_plain_values(in, &row);
        }
    }
}

static bool read_values(reader *in, loaded_file *file) {
    file->data.type = narrowest_type(in->left);
    if (!read_rows(in))
        return false;
    bool pairs = !in->table.is_list && in->table.column_count == 2;
    file->dimensions = pairs ? 2 : 1;
    file->shape[0] = file->data.count / (pairs ? 2 : 1);
    file->shape[1] = pairs ? 2 : 0;
    note_layout(in, file);
    return check_no_total(in) &&
           recast_values(&file->data, file->data.type, file->data.count, in->why);
}

static bool read_table(source *in, const load_request *request, loaded_file *file, failure *why) {
    unsigned wanted = wanted_types(request);
    if (wanted & RUNGS_TYPE_BIT(RUNGS_F64))
        wanted &= ~RUNGS_TYPE_BIT(RUNGS_F32);
    reader state = {.wanted = wanted, .left = wanted, .values = &file->data, .why = why};
    state.mark_was_given = request->decimal != NULL;
    if (request->decimal)
        state.mark = (char)(same(request->decimal, "comma") ? ',' : '.');

    decoded_text decoded;
    bool ok = decode_text(in, &decoded, why) &&
              find_layout(decoded.start, decoded.end, state.mark, request, &state.table, why);
    state.text = decoded.start;
    ok = ok && read_values(&state, file);
    if (decoded.encoding)
        note_choice(file, "%s", decoded.encoding);
    array_free(&decoded.storage);
    return ok;
}

const file_format TABLE_FORMAT = {"table", "table", "csv tsv txt tab ", NULL, read_table};
