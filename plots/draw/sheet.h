/* What the writers of each shape of chart share. */
#ifndef RUNGS_PLOTS_DRAW_SHEET_H
#define RUNGS_PLOTS_DRAW_SHEET_H

#include "plots/draw/canvas.h"
#include "plots/draw/template.h"

/* The width of an average character, in ems, in a wide sans-serif face. */
#define CHARACTER_EMS 0.58

typedef struct sheet {
    const chart *chart;
    double width, height; /* in ems; the height is what the titles leave */
    text *script, *data;
    size_t blocks; /* written to the data file so far */
} sheet;

/* Adds the series to the data file as one block. */
void add_block(sheet *on, const series *added);

/* Fills the blanks NAME_title and NAME_axis. Ticks whose text would collide along `ems` are left
 * out; 0 keeps all. */
void fill_axis(blanks *list, const char *name, const axis *shown, double ems);

/* Fills the blank "series" with the panel's names and styles, and adds their data. */
void fill_series(sheet *on, blanks *list, const panel *shown);

/* A category's name is broken or shortened where it is wider than its share of the axis. */
tick fitted_tick(const axis *shown, size_t index, double ems);

/* In ems. */
double widest_tick(const axis *shown);
double text_width(const char *string);

/* The room that a chart of bars needs, with `pitch` ems from one bar to the next. */
double bars_height(const chart *drawn, double pitch);
double bars_width(const chart *drawn);

void write_bars(sheet *on);
void write_heatmap(sheet *on);
void write_lines(sheet *on);
void write_counts(sheet *on);

#endif
