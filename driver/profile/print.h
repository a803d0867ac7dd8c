/* A counted case on the terminal: a table for each side, and a sentence for each rung. */
#ifndef RUNGS_PROFILE_PRINT_H
#define RUNGS_PROFILE_PRINT_H

#include "driver/sweep/sweep.h"

void print_profile(const planned_case *planned, const case_report *report);

#endif
