/* Runs gnuplot. */
#ifndef RUNGS_PLOTS_DRAW_GNUPLOT_H
#define RUNGS_PLOTS_DRAW_GNUPLOT_H

#include "plots/draw/script.h"
#include "support/failure.h"

/* Draws the charts into the folder, each with its script and data. Only whole pictures get there:
 * a chart that fails leaves its earlier files as they were. */
bool save_charts(const charts *list, const canvas *on, const char *folder, failure *why);

/* Keeps no files: adds the bytes of chart i, in the canvas's one format, to pictures[i]. */
bool render_charts(const charts *list, const canvas *on, text *pictures, failure *why);

#endif
