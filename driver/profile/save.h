/* Keeps a folder's counters.csv, to which each profile adds its rows. */
#ifndef RUNGS_PROFILE_SAVE_H
#define RUNGS_PROFILE_SAVE_H

#include "driver/sweep/sweep.h"
#include "results/load_table.h"

typedef struct counter_file {
    char *path;
    saved_table table;
    strings identity; /* the columns that say what a row counted */
} counter_file;

/* Reads the rows that are there already. The caller frees the file, whatever is returned. */
bool counter_file_open(counter_file *self, const char *folder, failure *why);
/* Saves a row for each contender that ran, in place of any older one for the same. */
bool counter_file_add(counter_file *self, const planned_case *planned, const case_report *report,
                      failure *why);
void counter_file_free(counter_file *self);

#endif
