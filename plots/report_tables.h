/* The tables of the report. */
#ifndef RUNGS_PLOTS_REPORT_TABLES_H
#define RUNGS_PLOTS_REPORT_TABLES_H

#include "results/rows.h"

/* Adds text that stays text, in an element or in a quoted attribute. */
void add_escaped(text *out, const char *string);

/* Adds <tag>string</tag>. */
void add_element(text *out, const char *tag, const char *string);

/* The rows that have times, of one problem. */
void add_times_table(text *out, const saved_run *run, rows problem);

/* A survey of one problem: each rung's typical figures, and its worst cases as commands. */
void add_spreads_table(text *out, const saved_run *run, rows problem);

/* The rows that have none, failures first. Those with the same reason share a line. */
void add_failures_table(text *out, const chosen_run *chosen);

void add_machine_table(text *out, const saved_run *run);

#endif
