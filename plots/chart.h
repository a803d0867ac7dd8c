/* What a chart shows, with nothing about how it is drawn. */
#ifndef RUNGS_PLOTS_CHART_H
#define RUNGS_PLOTS_CHART_H

#include "plots/label.h"
#include "plots/look.h"

/* The most rungs that are still told apart at a glance. */
enum { FEW_RUNGS = 8 };

typedef struct tick {
    double at;
    label name, below; /* two lines of text */
} tick;

typedef struct axis {
    label title;
    bool logarithmic;
    bool categories; /* every tick must be named */
    double low, high;
    tick *ticks;
    size_t tick_count;
} axis;

typedef struct point {
    double x, y;
    double low, high; /* the quartiles: of y, or of x for a bar */
    bool best;
} point;

typedef struct series {
    label name;
    const char *rung; /* the one that it shows, in a saved run; or null */
    bool on_gpu;      /* that rung's side */
    look look;
    bool scattered; /* no line joins the points */
    bool reference; /* a level to measure the others by, which no axis applies to */
    point *points;
    size_t count;
    strings cells; /* a bar's figures, or why it has no point; a heat map's, one a point */
} series;

/* A labelled vertical line. */
typedef struct mark {
    double x;
    label name;
} mark;

typedef struct panel {
    label title, remark;
    axis x, y;
    series *series;
    size_t count;
    size_t keys; /* unless 0, the first so many series have no points, and are the whole legend */
    mark *marks;
    size_t mark_count;
    /* Unless 0, a horizontal line with shade below it. Among bars it is a vertical line, and each
     * series is a spread: its median, with its extremes for quartiles, and then its cases. */
    double level;
    strings headings; /* of the bars' cells */
    bool sides[2];    /* whether it shows rungs of the CPU, and of the GPU */
    bool by_side;     /* colours tell the CPU from the GPU, before one rung from another */
} panel;

typedef enum chart_shape {
    SHAPE_LINES,   /* panels side by side */
    SHAPE_BARS,    /* a series is one bar, x long, or with no point a gap; panels in a grid */
    SHAPE_HEATMAP, /* one series, whose points' `low` is their time over the best one's */
    SHAPE_COUNTS   /* a histogram */
} chart_shape;

/* The first subtitles of a chart of one run. Remarks follow them. */
enum { SUBTITLE_CASE, SUBTITLE_HARDWARE };

typedef struct chart {
    label name; /* of its files, without an extension */
    label title;
    strings subtitles;
    strings findings; /* sentences for the report */
    label problem;
    const char *kind; /* as --kind names it */
    chart_shape shape;
    size_t columns; /* of a grid of bars */
    panel *panels;
    size_t count;
} chart;

typedef struct charts {
    chart *items;
    size_t count;
} charts;

/* Each result is valid until the next of its kind is added. */
panel *add_panel(chart *to, label title);
series *add_series(panel *to, label name, look style);
void add_point(series *to, point added);
void add_tick(axis *to, double at, label name, label below);

void replace_subtitle(chart *drawn, size_t index, label line);
void sort_points(series *line);
void rescale_points(series *line, double factor);

/* A line between categories would suggest values in between. Each series becomes markers, set a
 * little apart from the others' so that equal ones can be seen. */
void separate_categories(panel *shown);

void drop_last_panel(chart *drawn);

void chart_free(chart *drawn);
void charts_free(charts *list);

#endif
