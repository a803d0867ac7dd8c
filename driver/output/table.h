/* The table that `run` prints for each case. */
#ifndef RUNGS_OUTPUT_TABLE_H
#define RUNGS_OUTPUT_TABLE_H

#include "driver/output/rows.h"

/* Without a GPU its rungs are left out, their absence having been explained once. */
void print_table(const planned_case *planned, const case_report *report, const rows *all,
                 bool has_gpu);

#endif
