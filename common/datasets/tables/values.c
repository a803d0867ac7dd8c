/* Gathers the values of a table's cells, and settles its decimal mark on the way. */
#include <inttypes.h>

#include "core/portable.h"
#include "datasets/convert.h"
#include "datasets/tables/table.h"

void name_line(const table *t, const char *at) {
    describe_failure(t->why, "line %" PRIu64 ": %s", line_number(t->line_1, at), t->why->message);
}

static bool has(cell field, char character) {
    return memchr(field.start, character, cell_length(field)) != NULL;
}

static char only_mark(bool point, bool comma) {
    return (char)(point == comma ? 0 : point ? '.' : ',');
}

static char proven_mark(cell field) {
    return only_mark(is_number(field, '.'), is_number(field, ','));
}

/* The chosen columns speak first. The others count only if they all agree. */
static char find_evidence(const table *t, size_t most_bytes, bool ask_others) {
    cursor in = t->data;
    const char *end = in.at + min_u64(most_bytes, (size_t)(in.end - in.at));
    bool others_point = false, others_comma = false;
    while (in.at < end && find_row(&in))
        for (cell field; in.at < end && next_cell(&in, &field);) {
            bool chosen = t->is_list, near = in.at - t->data.at < SAMPLE_BYTES;
            for (size_t i = 0; i < t->fields; i++)
                chosen |= t->columns[i] == in.cells - 1;
            char mark = (char)(chosen || (ask_others && near) ? proven_mark(field) : 0);
            if (in.open_quote || (mark && chosen))
                return mark;
            others_point |= mark == '.';
            others_comma |= mark == ',';
        }
    return only_mark(others_point, others_comma);
}

static bool is_loose(const table *t, cell field) {
    return t->text.delimiter == WHOLE_LINES && !field.quoted;
}

/* Given the first value with a point or a comma. Where 1,234 could be either, the others decide. */
static bool settle_mark(table *t, cell first) {
    if (is_loose(t, first) && has(first, ','))
        return fail_at(t, first.start,
                       "'%s' is ambiguous: give %s--decimal point if %s, or --column N if commas "
                       "separate columns",
                       show_cell(first).chars,
                       is_number(first, ',') ? "--decimal comma if the comma is the decimal mark, "
                                             : "",
                       is_number(first, '.') ? "commas separate thousands" : "this is a list");
    if ((t->mark = proven_mark(first)))
        return true;
    /* 1.234 is a fraction by default, but semicolons come from places where it is not. */
    bool point = has(first, '.'), usual = point && (t->text.delimiter != ';' || t->is_list);
    t->mark =
        find_evidence(t, usual ? SAMPLE_BYTES / 16 : SIZE_MAX, !usual || t->text.delimiter != ',');
    if (!t->mark && usual)
        t->mark = '.';
    return t->mark ||
           fail_at(t, first.start,
                   "'%s' is ambiguous: give --decimal %s if it is a fraction, or --decimal %s if "
                   "it is over a thousand",
                   show_cell(first).chars, point ? "point" : "comma", point ? "comma" : "point");
}

static bool refuse_cell(const table *t, cell field) {
    if (!cell_length(field))
        return fail_at(t, field.start, "a value is missing");
    if (is_number(field, 0))
        return fail_at(
            t, field.start,
            "'%s' is not a number where the decimal mark is a %s; --decimal %s changes the mark%s",
            show_cell(field).chars, t->mark == '.' ? "point" : "comma",
            t->mark == '.' ? "comma" : "point",
            is_loose(t, field) && has(field, ',') ? ", and each line must hold one number" : "");
    bool could_be_name =
        t->values->count == 0 && !t->request->header && classify_cell(field, t->mark) == CELL_TEXT;
    return fail_at(t, field.start, "'%s' is not a number%s", show_cell(field).chars,
                   could_be_name ? "; if this line is the header, give --column a name from it"
                                 : "");
}

static bool parse_cell(table *t, cell field, decimal *parsed) {
    bool parses = parse_decimal(field, (char)(t->mark ? t->mark : '.'), parsed);
    if (!t->mark && (parses ? parsed->uses_marks : is_number(field, ',')))
        return settle_mark(t, field) && parse_cell(t, field, parsed);
    if (!parses)
        return refuse_cell(t, field);
    return (parsed->separator != ' ' && parsed->separator != ',') || t->request->decimal ||
           !is_loose(t, field) ||
           fail_at(t, field.start,
                   "'%s' is ambiguous: give --decimal point or --decimal comma if it is one "
                   "number, or put each number on its own line",
                   show_cell(field).chars);
}

static bool make_room(table *t, unsigned types) {
    /* Room that is never touched costs nothing, whereas realloc may copy a smaller block. */
    enum { NEVER_COPIED = 32 << 20 };
    array *values = t->values;
    uint64_t most_cells = (uint64_t)(t->data.end - t->data.at) / 2 + 1;
    t->left = types;
    t->capacity = min_u64(most_cells * t->fields, values->count + values->count / 2 + NEVER_COPIED);
    return recast_values(values, values->type, values->count, t->why) &&
           recast_values(values, narrowest_type(types), t->capacity, t->why);
}

/* For a cell this short, the general way would cost more than all the rest of its row. */
static bool is_small_count(cell field, number *value) {
    enum { LONGEST = 4 };
    const char *at = field.start;
    uint64_t count = 0;
    for (; at < field.end && at - field.start < LONGEST && *at >= '0' && *at <= '9'; at++)
        count = 10 * count + (uint64_t)(*at - '0');
    *value = whole_number(false, count);
    return at == field.end && at > field.start;
}

bool add_value(table *t, cell field) {
    decimal parsed;
    number value;
    bool small = is_small_count(field, &value);
    if (!small && !parse_cell(t, field, &parsed))
        return false;
    unsigned holding =
        small ? types_holding(value, t->left) : evaluate_decimal(&parsed, t->left, &value);
    if (!holding) {
        describe_misfit(t->why, show_cell(field).chars, t->left, t->wanted);
        return fail_at(t, field.start, "%s", t->why->message);
    }
    if ((holding != t->left || t->values->count == t->capacity) && !make_room(t, holding))
        return false;
    put_number(t->values->type, t->values->values, t->values->count++, value);
    return true;
}
