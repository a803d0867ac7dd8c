/* How long a plan should take, and how far it has got. */
#ifndef RUNGS_SWEEP_PROGRESS_H
#define RUNGS_SWEEP_PROGRESS_H

#include "driver/sweep/sweep.h"

/* A rough figure from typical rates, which `progress_show` corrects as cases finish. */
double estimate_seconds(const sweep *settings, const planned_case *planned);

/* The same in microseconds, and alike on every node: it does not ask which rungs can run here, and
 * counts one number of threads, since a sweep of those is as long as the cores allow. */
uint64_t portable_estimate(const sweep *settings, const planned_case *planned);

/* For --dry-run: the cases that are left, with their estimated times. */
void list_cases(const sweep *settings);

typedef struct progress {
    const sweep *settings;
    double began, last_shown;
    double estimate_done, estimate_left;
    bool on_terminal;
} progress;

progress progress_start(const sweep *settings);
/* Once before each case, in order. Writes to standard error: a line that is redrawn on a terminal,
 * else a line every few seconds. */
void progress_show(progress *meter, size_t index);
void progress_hide(const progress *meter);

#endif
