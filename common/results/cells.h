/* A table's cells by the name of their column. */
#ifndef RUNGS_RESULTS_CELLS_H
#define RUNGS_RESULTS_CELLS_H

#include "support/text.h"

typedef struct named_record {
    const strings *header, *cells;
} named_record;

/* "" if there is no such column. */
const char *cell_named(named_record line, const char *column);

/* A positive number of sane size, or else `otherwise`. */
double figure_of(named_record line, const char *column, double otherwise);

typedef struct figures {
    double *items;
    size_t count;
} figures;

/* Adds the positive numbers of a cell that holds several, separated by spaces. */
void add_figures_of(figures *list, named_record line, const char *column);

#endif
