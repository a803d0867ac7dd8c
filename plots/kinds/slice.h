/* A sweep has many dimensions and a chart has few, so each chart shows a slice: rows that agree in
 * every field of the case but those that it varies. */
#ifndef RUNGS_PLOTS_KINDS_SLICE_H
#define RUNGS_PLOTS_KINDS_SLICE_H

#include "plots/chart.h"
#include "results/rows.h"

/* One problem of one run. */
typedef struct subject {
    const saved_run *run;
    rows rows;
    label run_name; /* empty unless another run has the problem too */
    bool every_case;
    charts *found;
    bool for_slides;
} subject;

typedef struct slice {
    const saved_run *run;
    rows rows;
    size_t along; /* the field on the horizontal axis */
    const char *problem;
    bool sides_apart; /* even if the rungs are few */
} slice;

/* Returns false, or adds no panel, if the slice has nothing to show. */
typedef bool chart_builder(const slice *from, chart *drawn);

typedef struct recipe {
    label name;
    size_t along;          /* FIELD_RUNG where nothing else varies */
    field_set also_varied; /* besides `along` */
    chart_builder *build;
    bool needs_every_rung;   /* so a slide may not leave any out */
    bool largest_first;      /* however few rungs ran there */
    bool names_absent_rungs; /* those that ran only in other cases */
    const char *topic;       /* in place of the problem, for a chart of several */
} recipe;

/* Builds from the slice with the most points along the axis, or the most rungs, then the largest;
 * or from every slice if that was asked for. */
void chart_slices(const subject *about, rows from, const recipe *how);

/* Takes over the chart, and gives it a name that no other in the list has. */
void keep_chart(charts *found, chart *drawn, label name);

const char *side_name(bool gpu);

/* Without the parameters that are switched off, as "exclusive 0" is. */
field_set worth_saying(const saved_run *run, const saved_row *row, field_set fields);

label case_in_words(const saved_run *run, const saved_row *row, field_set fields);

#endif
