/* What this machine is, asked in a child process so that the program stays able to fork. */
#ifndef RUNGS_SWEEP_MACHINE_H
#define RUNGS_SWEEP_MACHINE_H

#include "driver/plan/plan.h"

/* Adds the side's lines of machine.txt, or returns false with why it cannot be used. */
bool probe_side(side which, text *description, failure *why);

/* Adds the hardware and software lines of machine.txt. If the plan's GPU rungs cannot run, marks
 * them skipped and says so once. Returns whether the GPU can be used. */
bool probe_machine(plan *made, text *description);

#endif
