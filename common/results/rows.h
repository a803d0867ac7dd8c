/* Sets of saved rows: choosing, grouping and describing them. */
#ifndef RUNGS_RESULTS_ROWS_H
#define RUNGS_RESULTS_ROWS_H

#include "results/saved.h"

/* Rows of one run, in the order of its table. */
typedef struct rows {
    const saved_row **items;
    size_t count;
} rows;

/* A run, and those of its rows that the user asked about. */
typedef struct chosen_run {
    const saved_run *run;
    rows rows;
} chosen_run;

rows all_rows(const saved_run *run);
void rows_add(rows *list, const saved_row *row);
void rows_add_all(rows *list, rows more);
void rows_free(rows *list);

rows on_side(rows from, bool gpu);
/* The same, without the rows that have no time. */
rows timed_on_side(rows from, bool gpu);

/* The groups share one array, which groups_free releases. */
typedef struct groups {
    rows *items;
    size_t count;
    rows storage;
} groups;

/* Rows that agree in these fields, with the groups in order of first appearance. */
groups group_rows(rows from, field_set fields);
void groups_free(groups *list);

/* The fields in which the rows do not all agree. */
field_set differing_fields(const saved_run *run, rows from);

/* Either may be null or have no time; null if neither has one. */
const saved_row *faster_row(const saved_row *a, const saved_row *b);
const saved_row *fastest_row(rows from);

/* Wrong, crashed or timed out. */
bool row_failed(const saved_row *row);

/* In GB/s, or Gop/s. */
/* What its throughput counts. */
double rated_amount(const saved_row *row);
double throughput_of(const saved_row *row);
const char *throughput_unit(const saved_row *row);

/* Adds those of the fields that apply, in words: "uniform, n = 2^24, op sum, cold cache". */
void describe_fields(text *out, const saved_run *run, const saved_row *row, field_set fields);

#endif
