/* Whether the CPU and the GPU share an axis, or have a panel each. */
#ifndef RUNGS_PLOTS_KINDS_SIDES_H
#define RUNGS_PLOTS_KINDS_SIDES_H

#include "plots/kinds/slice.h"

/* Given the CPU's rows and the GPU's, moves them all to the first if they hold few rungs. Each of
 * the two that has rows is then a panel. */
void join_if_few(const slice *from, rows sides[2]);

/* Titled after the sides that the rows ran on. */
panel *add_side_panel(chart *drawn, rows shown);

size_t count_rungs(rows from);

/* The fastest row of that role, or null. */
const saved_row *fastest_in_role(rows from, saved_role role);

#endif
