/* counters.csv: a row names what was counted as results.csv does, and then has these columns. */
#ifndef RUNGS_RESULTS_COUNTER_TABLE_H
#define RUNGS_RESULTS_COUNTER_TABLE_H

#include "results/counters.h"
#include "results/saved.h"

#define COUNTERS_FILE "counters.csv"

void add_counter_columns(strings *columns);
/* A cell for each of those; a missing figure's is empty. */
void add_counter_cells(strings *cells, const counters *found);

/* Gives the run's timed rows their counters, if its folder has any. Trouble becomes a warning. */
void load_counters(saved_run *run);

#endif
