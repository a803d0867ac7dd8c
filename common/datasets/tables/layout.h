/* Works out a table's delimiter, its header, where its data starts, and which columns to read. */
#ifndef RUNGS_DATASETS_TABLES_LAYOUT_H
#define RUNGS_DATASETS_TABLES_LAYOUT_H

#include "datasets/load.h"
#include "datasets/tables/sample.h"

typedef struct layout {
    cursor data;        /* at the first row of values */
    const char *header; /* the row of names, or null */
    size_t titles;      /* rows above the data, the header aside */
    bool is_list;       /* every cell is a value, in reading order */
    size_t width;       /* otherwise the cells that a row may fill, */
    int column_count;   /* and the one or two to read, from 0 */
    size_t columns[2];
} layout;

/* `mark` is the decimal mark, or 0 if it is not known. */
bool find_layout(const char *start, const char *end, char mark, const load_request *request,
                 layout *out, failure *why);

#endif
