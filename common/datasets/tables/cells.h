/* Cuts text into rows and cells. */
#ifndef RUNGS_DATASETS_TABLES_CELLS_H
#define RUNGS_DATASETS_TABLES_CELLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Beside real delimiters: any run of blanks, and none at all. */
enum { BY_BLANKS = ' ', WHOLE_LINES = '\n' };

/* Without its quotes and the blanks around it. */
typedef struct cell {
    const char *start, *end;
    bool quoted;
} cell;

typedef struct cursor {
    const char *at, *end;
    char delimiter;
    bool open_quote; /* the last cell's quote was never closed */
} cursor;

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_empty(cell field) {
    return field.start == field.end;
}

/* A CSV of one column marks a missing value with "", to tell it from a blank line. */
static inline bool is_missing_value(cell field, size_t column, bool more_follow) {
    return field.quoted && is_empty(field) && column == 0 && !more_follow;
}

/* Moves to the next row, over empty lines, rules (-----), code fences and comments. False at the
 * end. */
bool find_row(cursor *in);

/* Returns whether the row has more cells. */
bool take_cell(cursor *in, cell *out);

/* From 1. It reads all the text before `at`, so it is for messages. */
uint64_t line_number(const char *start, const char *at);

#endif
