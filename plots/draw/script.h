/* Turns a chart into a gnuplot script and its data file. */
#ifndef RUNGS_PLOTS_DRAW_SCRIPT_H
#define RUNGS_PLOTS_DRAW_SCRIPT_H

#include "plots/draw/canvas.h"

/* The script reads NAME.dat and writes NAME.FORMAT, in the folder where it is run. */
void write_script(const chart *drawn, const canvas *on, text *script, text *data);

#endif
