/* The process in which rungs run. */
#ifndef RUNGS_SWEEP_WORKER_H
#define RUNGS_SWEEP_WORKER_H

#include "driver/sweep/sweep.h"

/* For each case number that arrives on the channel: gives every pending contender in the report
 * its verdict, and sends a byte back. Exits when the channel closes. */
_Noreturn void worker_serve(const sweep *settings, case_report *report, int channel);

#endif
