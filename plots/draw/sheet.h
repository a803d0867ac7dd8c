/* What the writers of each shape of chart share. */
#ifndef RUNGS_PLOTS_DRAW_SHEET_H
#define RUNGS_PLOTS_DRAW_SHEET_H

#include "plots/draw/script.h"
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

/* In ems. */
double widest_tick(const axis *shown);
double text_width(const char *string);

void write_lines(sheet *on);
void write_counts(sheet *on);

#endif
