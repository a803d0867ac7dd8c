/* Finds the charts that saved results allow. */
#ifndef RUNGS_PLOTS_GALLERY_H
#define RUNGS_PLOTS_GALLERY_H

#include "plots/chart.h"
#include "results/rows.h"

typedef struct chart_options {
    strings kinds;   /* empty for all that suit the run */
    bool every_case; /* rather than the most telling one for each chart */
    bool for_slides; /* which hold fewer lines than a page */
} chart_options;

typedef struct chart_kind {
    const char *name;
    const char *needs; /* what a run must hold for it */
} chart_kind;

/* Null past the last. */
const chart_kind *chart_kind_at(size_t index);

charts find_charts(const chosen_run *runs, size_t count, const chart_options *wanted);

/* The problems in the runs, in order of first appearance. */
strings problem_names(const chosen_run *runs, size_t count);

/* What to call a run: its folder's name, or its path if another has that name. */
label run_name(const chosen_run *runs, size_t count, size_t index);

#endif
