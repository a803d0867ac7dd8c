/* Painting the image with a team of threads. */
#ifndef RUNGS_CPU_MANDELBROT_TEAM_H
#define RUNGS_CPU_MANDELBROT_TEAM_H

#include "suites/mandelbrot/orbit.h"

/* Uses the call's `threads` and `partition`, and keeps that many of the widest vectors in flight.
 */
rungs_status paint_with_team(const rungs_call *call, int vectors);

#endif
