/* Turns a chart into a gnuplot script and its data file. */
#ifndef RUNGS_PLOTS_DRAW_SCRIPT_H
#define RUNGS_PLOTS_DRAW_SCRIPT_H

#include "plots/chart.h"

#define DEFAULT_FORMATS "svg,png,pdf"

typedef enum canvas_kind { CANVAS_PAGE, CANVAS_SLIDE, CANVAS_TERMINAL } canvas_kind;

typedef struct canvas {
    canvas_kind kind;
    strings formats; /* svg, png, pdf; txt for the terminal */
    int columns;     /* of the terminal */
} canvas;

/* The script reads NAME.dat and writes NAME.FORMAT, in the folder where it is run. */
void write_script(const chart *drawn, const canvas *on, text *script, text *data);

#endif
