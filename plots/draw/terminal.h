/* Charts as text. */
#ifndef RUNGS_PLOTS_DRAW_TERMINAL_H
#define RUNGS_PLOTS_DRAW_TERMINAL_H

#include "plots/chart.h"
#include "support/failure.h"

bool add_charts_as_text(text *out, const charts *list, int columns, failure *why);

#endif
