/* A finished case as rows: one for each contender, or for each race between settings. */
#ifndef RUNGS_OUTPUT_ROWS_H
#define RUNGS_OUTPUT_ROWS_H

#include "driver/sweep/sweep.h"
#include "timing/summary.h"

typedef struct row {
    const contender *entry;
    const outcome *result;
    summary times;     /* these three only where the verdict is ok */
    double giga_rate;  /* bytes or operations, in billions a second */
    double of_ceiling; /* 0 where no ceiling was timed */
    bool suspect;      /* far above the ceiling, for no reason that the problem gives */
    char remark[256];  /* whatever makes the figure less than it seems */
} row;

typedef struct rows {
    row *items;
    size_t count;
} rows;

/* The caller frees `items`. */
rows rows_of(const planned_case *planned, const case_report *report);

/* The best median of the named rung in the same cache state and scope as `like`, or 0. */
double best_seconds(const rows *all, const row *like, const char *rung);

#endif
