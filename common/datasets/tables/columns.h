/* Chooses a table's columns, by --column or by what they hold. */
#ifndef RUNGS_DATASETS_TABLES_COLUMNS_H
#define RUNGS_DATASETS_TABLES_COLUMNS_H

#include "datasets/tables/encoding.h"
#include "datasets/tables/layout.h"
#include "support/text.h"

/* For each of the sample's columns, whether it holds more numbers than anything else from
 * `first_row` on. Prices and percentages count, so that a column of ids beside them is not taken
 * for the data. The caller frees the result, which has `width` entries. */
bool *find_numeric_columns(const sample *rows, size_t first_row, size_t width);

/* The names in the row at the cursor. */
strings read_names(cursor row);

/* How well a header's name answers to what was typed: 2 exactly, 1 but for case, else 0. */
int name_match(const char *name, const char *typed);

/* --column as one name or number, or two for pairs. The caller frees `typed`. */
bool split_columns(const load_request *request, strings *typed, failure *why);

/* Whether this is a column's number, from 1 to `width`. */
bool is_column_number(const char *typed, size_t width);

/* Sets table->columns, given the rest of the layout. */
bool choose_columns(const sample *rows, size_t first_row, const strings *typed, layout *table,
                    failure *why);

/* Such as: column 2 (price) */
excerpt describe_column(const layout *table, size_t column);

#endif
