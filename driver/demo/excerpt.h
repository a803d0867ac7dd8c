/* The start and the end of a case's inputs and outputs. */
#ifndef RUNGS_DEMO_EXCERPT_H
#define RUNGS_DEMO_EXCERPT_H

#include "driver/demo/screen.h"
#include "model/problem.h"

/* A line for each buffer. Plain data, so that a worker can fill it in shared memory. */
typedef struct excerpt {
    char lines[MAX_BUFFERS * (SCREEN_COLUMNS + 1) + 1];
} excerpt;

excerpt excerpt_of(const bench_case *job);

#endif
