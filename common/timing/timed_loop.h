/* The C face of Google Benchmark, which runs every timed loop. */
#ifndef RUNGS_TIMING_TIMED_LOOP_H
#define RUNGS_TIMING_TIMED_LOOP_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct timed_loop {
    /* Takes one sample and returns its seconds. It cannot stop the loop: one that has failed
     * keeps that to itself and returns 0, because the library aborts on a partial loop. */
    double (*sample)(void *context);
    void *context;
    int repetitions;
    double *seconds; /* receives one time for each repetition */
} timed_loop;

/* Runs all the loops' repetitions in a shuffled order, so that drift hits them alike. */
void run_timed_loops(const timed_loop *loops, size_t count);

const char *benchmark_library_version(void);

#ifdef __cplusplus
}
#endif
#endif
