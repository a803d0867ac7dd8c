/* Finds the rows of one run that measured the same thing as a row of another. */
#ifndef RUNGS_RESULTS_MATCH_H
#define RUNGS_RESULTS_MATCH_H

#include "results/rows.h"

typedef struct row_index {
    groups groups;
    struct index_entry *entries; /* one for each group, sorted */
} row_index;

row_index index_rows(const saved_run *run, rows from, field_set fields);
void row_index_free(row_index *index);

/* The group that agrees with `row` in these fields of its own run; empty if there is none. */
rows find_rows(const row_index *index, const saved_run *run, const saved_row *row,
               field_set fields);

#endif
