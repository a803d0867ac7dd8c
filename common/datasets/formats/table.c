/* Tables and lists of numbers. The code in tables/ finds the layout; this reads the values. */
#include <inttypes.h>

#include "datasets/convert.h"
#include "datasets/formats/format.h"
#include "datasets/tables/columns.h"
#include "datasets/tables/decimal.h"
#include "datasets/tables/marks.h"

/* The values are kept in the narrowest type so far, and widened in place when one needs it. */
typedef struct reader {
    layout table;
    const char *text; /* from line 1 */
    char mark;        /* 0 until a value shows it */
    bool mark_was_given;
    unsigned wanted, left; /* types: those on offer, and those that hold every value so far */
    array *values;
    uint64_t capacity;
    failure *why;
} reader;

static bool blame_line(const reader *in, const char *at) {
    return fail(in->why, "line %" PRIu64 ": %s", line_number(in->text, at), in->why->message);
}

static bool refuse_cell(const reader *in, cell field) {
    if (is_empty(field))
        describe_failure(in->why, "a value is missing");
    else if (is_number(field, 0))
        describe_wrong_mark(in->why, &in->table, field, in->mark);
    else
        describe_failure(in->why, "'%s' is not a number%s",
                         make_excerpt(field.start, field.end).chars,
                         in->values->count || in->table.width > 1 || in->table.is_list
                             ? ""
                             : " (--format raw takes a file's bytes as they are)");
    return blame_line(in, field.start);
}

static bool parse_cell(reader *in, cell field, decimal *parsed) {
    bool parses = parse_decimal(field, (char)(in->mark ? in->mark : '.'), parsed);
    if (!in->mark && (parses ? parsed->uses_marks : is_number(field, ','))) {
        if (!settle_mark(&in->table, field, &in->mark, in->why))
            return blame_line(in, field.start);
        parses = parse_decimal(field, in->mark, parsed);
    }
    if (!parses)
        return refuse_cell(in, field);
    return !parsed->separator || in->mark_was_given ||
           check_one_number(&in->table, parsed, in->why) || blame_line(in, field.start);
}

static bool add_cell(reader *in, cell field) {
    decimal parsed;
    number value;
    if (!parse_cell(in, field, &parsed))
        return false;
    unsigned holding = evaluate_decimal(&parsed, in->left, &value);
    if (!holding) {
        describe_misfit(in->why, make_excerpt(field.start, field.end).chars, in->left, in->wanted);
        return blame_line(in, field.start);
    }
    array *values = in->values;
    if (holding != in->left || values->count == in->capacity) {
        in->left = holding;
        in->capacity += values->count == in->capacity ? in->capacity / 2 + 1024 : 0;
        if (!recast_values(values, narrowest_type(holding), in->capacity, in->why))
            return false;
    }
    put_number(values->type, values->values, values->count++, value);
    return true;
}

static bool refuse_quote(const reader *in, cell field) {
    describe_failure(in->why, "a quote is opened and never closed");
    return blame_line(in, field.start);
}

/* A delimiter may end a line, but between two values nothing may be missing. */
static bool read_list_row(reader *in, cursor *row) {
    cell field, gap = {0};
    for (bool more = true; more;) {
        more = take_cell(row, &field);
        if (row->open_quote)
            return refuse_quote(in, field);
        if (is_empty(field))
            gap = field;
        else if (!add_cell(in, gap.start ? gap : field))
            return false;
    }
    return true;
}

static bool refuse_width(const reader *in, const char *row, size_t cells) {
    describe_failure(in->why, "it has %zu field%s where the %s %zu", cells, cells == 1 ? "" : "s",
                     in->table.header ? "header has" : "other lines have", in->table.width);
    return blame_line(in, row);
}

static bool read_table_row(reader *in, cursor *row) {
    const layout *table = &in->table;
    const char *start = row->at;
    cell field, first = {0}, second = {0};
    size_t cells = 0, extent = 0;
    for (bool more = true; more; cells++) {
        more = take_cell(row, &field);
        if (row->open_quote)
            return refuse_quote(in, field);
        if (cells == table->columns[0])
            first = field;
        if (cells == table->columns[1])
            second = field;
        extent = is_empty(field) ? extent : cells + 1;
    }
    if (extent == 0)
        return true;
    /* Between blanks, a missing cell would move the others into the wrong columns. */
    bool pairs = table->column_count == 2;
    if (extent > table->width || !first.start || (pairs && !second.start) ||
        (row->delimiter == BY_BLANKS && cells < table->width))
        return refuse_width(in, start, cells);
    return add_cell(in, first) && (!pairs || add_cell(in, second));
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

static bool read_values(reader *in, loaded_file *file) {
    file->data.type = narrowest_type(in->left);
    for (cursor row = in->table.data; find_row(&row);)
        if (!(in->table.is_list ? read_list_row(in, &row) : read_table_row(in, &row)))
            return false;
    bool pairs = !in->table.is_list && in->table.column_count == 2;
    file->dimensions = pairs ? 2 : 1;
    file->shape[0] = file->data.count / (pairs ? 2 : 1);
    file->shape[1] = pairs ? 2 : 0;
    note_layout(in, file);
    return recast_values(&file->data, file->data.type, file->data.count, in->why);
}

static bool read_table(source *in, const load_request *request, loaded_file *file, failure *why) {
    unsigned wanted = wanted_types(request);
    if (wanted & TYPE_BIT(TYPE_F64))
        wanted &= ~TYPE_BIT(TYPE_F32);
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
