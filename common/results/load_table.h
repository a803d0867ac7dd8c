/* A CSV file with a header, in whichever dialect a spreadsheet left it. */
#ifndef RUNGS_RESULTS_LOAD_TABLE_H
#define RUNGS_RESULTS_LOAD_TABLE_H

#include "support/failure.h"
#include "support/text.h"

typedef struct saved_table {
    strings header;
    strings *records; /* each at least as long as the header; blank lines are gone */
    size_t count;
    bool cut_off; /* an unfinished last record was left out */
} saved_table;

/* The caller frees the table, whatever is returned. */
bool load_table(const char *path, saved_table *table, failure *why);
void saved_table_free(saved_table *table);

/* A number, with a decimal point or a decimal comma. */
bool read_saved_real(const char *written, double *value);

/* The same, for whole numbers, whose digits may have been grouped: 1,048,576. */
bool read_saved_whole(const char *written, double *value);

#endif
