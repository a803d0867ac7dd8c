/* Which columns say what a row measured, and one spelling for the numbers in them. */
#ifndef RUNGS_RESULTS_FIELDS_H
#define RUNGS_RESULTS_FIELDS_H

#include "results/load_table.h"
#include "results/saved.h"
#include "support/numbers.h"

/* Names the run's fields, from its facts or else from the look of the table at `path`. */
bool name_fields(saved_run *run, const saved_table *table, const char *path, failure *why);

/* '.' or ',', as the table's times are written. */
char decimal_mark_of(const saved_table *table);

/* A parameter or a knob as it was before pandas, R or a spreadsheet saved it again: 256 for 256.0
 * and 1024 for 1,024, and nothing for NA. The result is `cell`, a constant, or in `room`. */
const char *plain_spelling(const char *cell, char decimal_mark, short_text *room);

/* Whether the value says no more than a table without that column does. */
bool goes_without_saying(const char *field, const char *value);

#endif
