/* What the rest of the program asks of the charts. */
#ifndef RUNGS_PLOTS_PLOTS_H
#define RUNGS_PLOTS_PLOTS_H

#include "datasets/save.h"
#include "plots/draw/installed.h"
#include "support/failure.h"

/* Silently draws what `rungs plot FOLDER` draws, into FOLDER/charts. Having nothing to draw is no
 * error. */
bool plot_folder(const char *results_folder, size_t *charts_drawn, failure *why);

/* Draws a RUNGS_BARS answer, of one channel or of R, G and B, to a .png, .svg or .pdf file. */
bool plot_answer(const answer *histogram, const char *title, const char *path, failure *why);

#endif
