/* Pools the rows that measured one thing in several runs. */
#ifndef RUNGS_RESULTS_REPEATS_H
#define RUNGS_RESULTS_REPEATS_H

#include "results/load_table.h"
#include "results/rows.h"

/* Makes the record of one of the rows stand for them all, and returns its place. The table gains
 * the column `repeats_s`. A failure in any repeat is the result; a skip is only if all skipped. */
size_t pool_repeats(saved_table *table, rows repeats);

#endif
