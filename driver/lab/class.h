/* rungs grade --lab: checks each student, times them all together, and saves the marks. */
#ifndef RUNGS_LAB_CLASS_H
#define RUNGS_LAB_CLASS_H

#include "driver/cluster/placement.h"

/* Ends with {0}. */
extern const option LAB_OPTIONS[];

/* Returns the exit status. */
int grade_lab(const arguments *given, const placement *where);

#endif
