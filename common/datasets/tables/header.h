/* Tells a table's titles and header from its data. */
#ifndef RUNGS_DATASETS_TABLES_HEADER_H
#define RUNGS_DATASETS_TABLES_HEADER_H

#include "datasets/tables/sample.h"
#include "support/text.h"

typedef struct heading {
    bool has_header;  /* the row before the data */
    size_t first_row; /* of data; it may be one past the sample */
} heading;

/* The row that holds a name from `typed` is the header. Where a row could be data, it is: reading
 * it then fails with its line, which is better than dropping a value. */
heading find_heading(const sample *rows, const strings *typed);

/* Names in a comment just above the data, as NumPy and gnuplot write them, or null. */
const char *find_commented_header(const sample *rows, size_t first_row);

#endif
