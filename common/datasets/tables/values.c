#include "datasets/tables/values.h"

#include <inttypes.h>

#include "core/portable.h"
#include "datasets/convert.h"
#include "datasets/tables/encoding.h"
#include "datasets/tables/marks.h"

bool blame_line(const reader *in, const char *at) {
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
                         in->values->count == 0 && classify_cell(field, in->mark) == CELL_TEXT
                             ? "; if this line is the header, give --column a name from it"
                             : "");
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

/* Room that is never touched costs nothing, whereas realloc may copy a block smaller than this. */
enum { NEVER_COPIED = 32 << 20 };

static bool make_room(reader *in, unsigned types) {
    array *values = in->values;
    uint64_t most_cells = (uint64_t)(in->table.data.end - in->table.data.at) / 2 + 1;
    uint64_t most_values = most_cells * (uint64_t)in->table.column_count;
    in->left = types;
    in->capacity = min_u64(most_values, values->count + values->count / 2 + NEVER_COPIED);
    return recast_values(values, values->type, values->count, in->why) &&
           recast_values(values, narrowest_type(types), in->capacity, in->why);
}

static bool add_any_cell(reader *in, cell field) {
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
    if ((holding != in->left || values->count == in->capacity) && !make_room(in, holding))
        return false;
    put_number(values->type, values->values, values->count++, value);
    return true;
}

/* Where a plain number ends that needs no other type and no more room, else null. */
static inline const char *take_routine_value(const reader *in, const char *at, const char *end,
                                             number *value) {
    const array *values = in->values;
    const char *stop =
        take_plain_number(at, end, in->mark == '.' && values->type == RUNGS_F64, value);
    bool routine = stop && values->count < in->capacity &&
                   (!value->whole || types_holding(*value, in->left) == in->left);
    return routine ? stop : NULL;
}

bool add_cell(reader *in, const cell *field) {
    number value;
    const char *stop = take_routine_value(in, field->start, field->end, &value);
    if (!stop || stop != field->end)
        return add_any_cell(in, *field);
    put_number(in->values->type, in->values->values, in->values->count++, value);
    return true;
}

void add_plain_values(reader *in, cursor *row) {
    const char *at = row->at, *end = row->end, delimiter = row->delimiter;
    number value;
    for (const char *stop; (stop = take_routine_value(in, at, end, &value)) && end - stop >= 2;) {
        stop += stop[0] == '\r' && stop[1] == '\n' && delimiter == WHOLE_LINES;
        if (*stop != delimiter)
            break;
        put_number(in->values->type, in->values->values, in->values->count++, value);
        at = stop + 1;
        at += at < end && *at == ' ';
    }
    row->at = at;
}
