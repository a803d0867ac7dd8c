/* Gathers the values of a table's cells into an array. */
#ifndef RUNGS_DATASETS_TABLES_VALUES_H
#define RUNGS_DATASETS_TABLES_VALUES_H

#include "datasets/tables/layout.h"

/* The values are kept in the narrowest type so far, and widened in place when one needs it. */
typedef struct reader {
    layout table;
    const char *text; /* from line 1 */
    char mark;        /* 0 until a value shows it */
    bool mark_was_given;
    unsigned wanted, left; /* types: those on offer, and those that hold every value so far */
    const char *last_row;
    array *values;
    uint64_t capacity;
    failure *why;
} reader;

/* Puts the line's number before the failure's message, and returns false. */
bool blame_line(const reader *in, const char *at);

bool add_cell(reader *in, const cell *field);

/* Takes lines or list items for as long as they are plain numbers that change nothing, and leaves
 * the cursor at the first that is not. It only saves time. */
void add_plain_values(reader *in, cursor *row);

#endif
