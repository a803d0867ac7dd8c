/* Time that leaves out Ctrl-Z, a suspended job and a frozen container. */
#ifndef RUNGS_TIMING_STOPWATCH_H
#define RUNGS_TIMING_STOPWATCH_H

/* Starts as {0}. */
typedef struct stopwatch {
    double last_read, total;
} stopwatch;

/* The seconds since the first reading. Read it at least ten times a second: a much longer gap
 * means that this process was stopped, and counts for next to nothing. */
double read_stopwatch(stopwatch *watch);

#endif
