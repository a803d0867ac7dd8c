#include "datasets/tables/marks.h"

#include "datasets/tables/encoding.h"

static bool has(cell field, char character) {
    return memchr(field.start, character, (size_t)(field.end - field.start)) != NULL;
}

/* The only mark with which this is a number, or 0. */
static char proven_mark(cell field) {
    if (!has(field, '.') && !has(field, ','))
        return 0;
    bool point = is_number(field, '.'), comma = is_number(field, ',');
    return (char)(point == comma ? 0 : point ? '.' : ',');
}

static bool is_chosen(const layout *table, size_t column) {
    return table->is_list || column == table->columns[0] ||
           column == table->columns[table->column_count - 1];
}

/* The chosen columns speak first. The others count only if they all agree. */
static char find_evidence(const layout *table, const char *end, bool ask_others) {
    cursor in = table->data;
    bool others_point = false, others_comma = false;
    while (in.at < end && find_row(&in)) {
        bool more = true;
        for (size_t column = 0; more && in.at < end; column++) {
            cell field;
            more = take_cell(&in, &field);
            if (in.open_quote)
                return 0;
            bool chosen = is_chosen(table, column);
            bool near = in.at - table->data.at < SAMPLE_BYTES;
            char mark = (char)(chosen || (ask_others && near) ? proven_mark(field) : 0);
            if (mark && chosen)
                return mark;
            others_point |= mark == '.';
            others_comma |= mark == ',';
        }
    }
    return (char)(others_point == others_comma ? 0 : others_point ? '.' : ',');
}

static bool is_loose_comma(const layout *table, cell field) {
    return table->data.delimiter == WHOLE_LINES && !field.quoted && has(field, ',');
}

static void describe_loose_comma(failure *why, cell field) {
    bool point = is_number(field, '.'), comma = is_number(field, ',');
    describe_failure(why, "'%s' is ambiguous: give %s%s%sor --column N if commas separate columns",
                     make_excerpt(field.start, field.end).chars,
                     comma ? "--decimal comma if the comma is the decimal mark, " : "",
                     point ? "--decimal point if commas separate thousands, " : "",
                     point ? "" : "--decimal point if this is a list, ");
}

bool settle_mark(const layout *table, cell first, char *mark, failure *why) {
    if (is_loose_comma(table, first)) {
        describe_loose_comma(why, first);
        return false;
    }
    *mark = proven_mark(first);
    if (*mark)
        return true;
    /* 1.234 is a fraction by default, but semicolons come from places where it is not. */
    const char *start = table->data.at, *end = table->data.end;
    bool usual = has(first, '.') && (table->data.delimiter != ';' || table->is_list);
    *mark = find_evidence(
        table, usual && end - start > SAMPLE_BYTES / 16 ? start + SAMPLE_BYTES / 16 : end,
        !usual || table->data.delimiter != ',');
    if (!*mark && usual)
        *mark = '.';
    return *mark ||
           fail(why,
                "'%s' is ambiguous: give --decimal %s if it is a fraction, or --decimal %s "
                "if it is over a thousand",
                make_excerpt(first.start, first.end).chars, has(first, '.') ? "point" : "comma",
                has(first, '.') ? "comma" : "point");
}

bool check_one_number(const layout *table, const decimal *parsed, failure *why) {
    cell field = parsed->spelling;
    if (table->data.delimiter != WHOLE_LINES || field.quoted ||
        (parsed->separator != ' ' && parsed->separator != ','))
        return true;
    return fail(why,
                "'%s' is ambiguous: give --decimal point or --decimal comma if it is one number, "
                "or put each number on its own line",
                make_excerpt(field.start, field.end).chars);
}

void describe_wrong_mark(failure *why, const layout *table, cell field, char mark) {
    describe_failure(
        why, "'%s' is not a number where the decimal mark is a %s; --decimal %s changes the mark%s",
        make_excerpt(field.start, field.end).chars, mark == '.' ? "point" : "comma",
        mark == '.' ? "comma" : "point",
        is_loose_comma(table, field) ? ", and each line must hold one number" : "");
}
