/* One page of HTML that needs nothing else: findings, charts, tables, failures and machines. */
#ifndef RUNGS_PLOTS_REPORT_H
#define RUNGS_PLOTS_REPORT_H

#include "results/rows.h"

/* Without gnuplot, the page has no charts and says so. */
bool write_report(const chosen_run *runs, size_t count, bool every_case, text *page, failure *why);

#endif
