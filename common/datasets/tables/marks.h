/* Settles whether a table's decimal mark is the point or the comma. */
#ifndef RUNGS_DATASETS_TABLES_MARKS_H
#define RUNGS_DATASETS_TABLES_MARKS_H

#include "datasets/tables/decimal.h"
#include "datasets/tables/layout.h"

/* Given the first value that has a point or a comma. Where 1,234 could be read both ways, the
 * table's other values decide; if they do not, it fails. */
bool settle_mark(const layout *table, cell first, char *mark, failure *why);

/* Without --decimal, 1,234 or 1 234 on a line of its own may be one number or two. */
bool check_one_number(const layout *table, const decimal *parsed, failure *why);

/* Explains a value that is a number only with the other mark. */
void describe_wrong_mark(failure *why, const layout *table, cell field, char mark);

#endif
