/* The one reader of CSV and its kin: it cuts a row of text into cells. */
#ifndef RUNGS_SUPPORT_DELIMITED_H
#define RUNGS_SUPPORT_DELIMITED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Beside real delimiters: any run of blanks, and none at all. */
enum { BY_BLANKS = ' ', WHOLE_LINES = '\n' };

/* Without the quotes around it. With more text after the closing quote, they are part of it. */
typedef struct cell {
    const char *start, *end;
    bool quoted;
} cell;

typedef struct cursor {
    const char *at, *end;
    char delimiter;
    bool keeps_blanks; /* else those around a cell are dropped */
    bool open_quote;   /* the last cell's quote was never closed */
    bool row_ended;
    size_t cells; /* taken from this row */
} cursor;

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline size_t cell_length(cell field) {
    return (size_t)(field.end - field.start);
}

/* False once the row has ended, which an open quote also does. */
bool next_cell(cursor *in, cell *out);

const char *skip_blanks(const char *at, const char *end, char delimiter);

/* Turns each doubled quote of a quoted cell's text into one. */
void undouble_quotes(char *chars);

/* From 1. It reads all the text before `at`, so it is for messages. */
uint64_t line_number(const char *start, const char *at);

#endif
