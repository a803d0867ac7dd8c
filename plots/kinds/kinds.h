/* The kinds of chart. Each adds those that one problem's rows allow. */
#ifndef RUNGS_PLOTS_KINDS_KINDS_H
#define RUNGS_PLOTS_KINDS_KINDS_H

#include "plots/kinds/slice.h"

void find_ladder(const subject *about);
void find_versus(const subject *about);
void find_throughput(const subject *about);
void find_time(const subject *about);
void find_crossover(const subject *about);
void find_knobs(const subject *about);
void find_heatmaps(const subject *about);
void find_scaling(const subject *about);
void find_data(const subject *about);
void find_gain(const subject *about);
void find_parameters(const subject *about);
void find_awkward(const subject *about);
void find_counters(const subject *about);
void find_roofline(const subject *about);
void find_survey(const subject *about);

/* Several problems: the rows that pass this test. */
bool decodes_packed_bytes(const saved_row *row);
void find_codecs(const subject *about);

/* One problem, in several runs. */
void find_machines(const subject *runs, size_t count);

#endif
