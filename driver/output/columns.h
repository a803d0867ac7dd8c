/* The columns of results.csv; docs/benchmarking/results.md describes them. */
#ifndef RUNGS_OUTPUT_COLUMNS_H
#define RUNGS_OUTPUT_COLUMNS_H

#include "driver/output/rows.h"

strings result_columns(void);
/* Those that tell one case from another, besides the fixed ones. */
strings parameter_columns(void);

/* Adds one row as a CSV record, with a cell for each of the columns. */
void add_result_record(text *out, const strings *columns, const planned_case *planned,
                       const case_report *report, const row *one);

#endif
