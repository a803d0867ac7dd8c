/* Gives each rung its colour and marker. */
#ifndef RUNGS_PLOTS_PALETTE_H
#define RUNGS_PLOTS_PALETTE_H

#include "plots/chart.h"
#include "results/rows.h"

/* Styles every series that shows a rung, by the rung's role and its place on its ladder. A rung
 * looks the same in all the charts, whichever rows were chosen, and unlike every other. Only
 * where the CPU and the GPU share an axis does it take a colour of its side. */
void style_rungs(charts *drawn, const chosen_run *runs, size_t count);

#endif
