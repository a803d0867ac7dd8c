/* What this machine is, asked in a child process so that the program stays able to fork. */
#ifndef RUNGS_SWEEP_MACHINE_H
#define RUNGS_SWEEP_MACHINE_H

#include "driver/plan/plan.h"

/* Adds the side's lines of machine.txt, or returns false with why it cannot be used. */
bool probe_side(side which, text *description, failure *why);

/* Adds the hardware and software lines of machine.txt. Returns whether the GPU can be used. */
bool describe_machine(bool with_gpu, text *description, failure *why);

/* The same for a plan. If its GPU rungs cannot run, marks them skipped and says so once. */
bool probe_machine(plan *made, text *description);
bool wants_gpu(const plan *made);

/* For the value of --device, or null. The first hides the other cards, so it must come before
 * anything opens one. The second fails if that card is not there. */
bool choose_device(const char *typed, failure *why);
bool chosen_device_opens(const char *typed, failure *why);

/* Whether CUDA_LAUNCH_BLOCKING is on, which puts the host's overhead in a GPU's times. */
bool launches_block(void);

#endif
