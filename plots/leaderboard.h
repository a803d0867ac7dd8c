/* A class's speeds as bars, fastest first. */
#ifndef RUNGS_PLOTS_LEADERBOARD_H
#define RUNGS_PLOTS_LEADERBOARD_H

#include "results/load_table.h"

/* For each timed group in a lab's marks, saves one chart with the students' names and one with only
 * their places. */
bool plot_leaderboards(const saved_table *marks, const char *folder, failure *why);

#endif
