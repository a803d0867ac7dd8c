/* The results folders that plot, report and compare are given, and the options that choose rows. */
#ifndef RUNGS_COMMANDS_SAVED_RUNS_H
#define RUNGS_COMMANDS_SAVED_RUNS_H

#include "driver/cli/command.h"
#include "results/rows.h"

typedef struct saved_runs {
    saved_run *runs;
    chosen_run *chosen; /* for each run */
    size_t count;
} saved_runs;

/* A command's add_options: --problem, --rung and so on, and the folders' parameters and knobs. */
bool add_row_options(const strings *words, options *list, failure *why);

/* Loads the operands. The caller frees them, whatever is returned. */
bool open_saved_runs(const arguments *given, saved_runs *opened, failure *why);
void saved_runs_free(saved_runs *opened);

/* Says which rows could not be read. */
void warn_of_damage(const saved_runs *opened);

/* Fails, with the nearest names, unless some row has this value or matches this glob. */
bool require_value(const saved_run *runs, size_t count, const char *field, const char *value,
                   failure *why);

#endif
