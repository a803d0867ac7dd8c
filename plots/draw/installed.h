#ifndef RUNGS_PLOTS_DRAW_INSTALLED_H
#define RUNGS_PLOTS_DRAW_INSTALLED_H

#include <stdbool.h>

bool gnuplot_is_installed(void);

#endif
