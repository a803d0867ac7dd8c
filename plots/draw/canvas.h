/* Where a chart is drawn. */
#ifndef RUNGS_PLOTS_DRAW_CANVAS_H
#define RUNGS_PLOTS_DRAW_CANVAS_H

#include "plots/chart.h"

#define DEFAULT_FORMATS "svg,png,pdf"

typedef enum canvas_kind { CANVAS_PAGE, CANVAS_SLIDE, CANVAS_TERMINAL } canvas_kind;

typedef struct canvas {
    canvas_kind kind;
    strings formats; /* svg, png, pdf; txt for the terminal */
    int columns;     /* of the terminal */
} canvas;

#endif
