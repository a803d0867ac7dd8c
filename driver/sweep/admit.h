/* Decides, before anything is allocated, which contenders a case has the memory for. */
#ifndef RUNGS_SWEEP_ADMIT_H
#define RUNGS_SWEEP_ADMIT_H

#include "driver/sweep/runner.h"

/* Opens each side that is needed, and skips, with the reason, every runner whose side is missing,
 * whose rung refuses the case, or which would not fit beside `copies` of the reference. */
void admit_runners(runner *runners, size_t count, int copies);

#endif
