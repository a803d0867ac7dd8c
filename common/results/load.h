/* Reads a results folder (docs/benchmarking/results.md), also after a spreadsheet or a crash has
 * been at it. */
#ifndef RUNGS_RESULTS_LOAD_H
#define RUNGS_RESULTS_LOAD_H

#include "results/load_table.h"
#include "results/saved.h"

/* `path` is a results folder, or the table in one. Rows that repeat are pooled. The caller frees
 * the run, whatever is returned. */
bool load_run(const char *path, saved_run *run, failure *why);

/* Its first two steps, for a caller that keeps the table. The first reads the machine.txt of
 * run->folder, if there is one. The second adds a row for each readable record, and pools none. */
bool load_facts(saved_run *run, failure *why);
bool read_rows(saved_run *run, const saved_table *table, const char *path, failure *why);

#endif
