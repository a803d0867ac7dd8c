/* The kinds of chart. Each adds those that one problem's rows allow. */
#ifndef RUNGS_PLOTS_KINDS_KINDS_H
#define RUNGS_PLOTS_KINDS_KINDS_H

#include "plots/kinds/slice.h"

void find_throughput(const subject *about);
void find_time(const subject *about);

#endif
