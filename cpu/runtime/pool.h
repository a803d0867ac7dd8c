/* The threads behind every threaded kernel. They start on first need and stay while any thread that
 * has used them lives. Between jobs they spin for a moment, and then sleep. They do each job in its
 * caller's floating-point mode. */
#ifndef RUNGS_CPU_POOL_H
#define RUNGS_CPU_POOL_H

#include "core/portable.h"
#include "cpu/runtime/spin.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { POOL_MAX_THREADS = 256 };

typedef void pool_task(void *context, int worker, int workers);

/* The cores that the process may use, as cores.h finds them at the first call. */
int pool_cores(void) OFFERED_AS(pool_cores);

/* What a request for `threads` comes to: 0 is every core, and POOL_MAX_THREADS is the most. */
int pool_threads(int threads) OFFERED_AS(pool_threads);

/* The same, but no more than will each have `grain` units of the work. At least 1. */
int pool_threads_for(int threads, uint64_t work, uint64_t grain) OFFERED_AS(pool_threads_for);

/* Runs the task on `workers` threads at once, the caller being worker 0, and waits for them.
 * `workers` is pool_threads(threads), or fewer if threads cannot be started, or 1 from inside a
 * task. Callers on different threads take turns. */
void pool_run(int threads, pool_task *task, void *context) OFFERED_AS(pool_run);

/* The same, for a task whose workers claim its work until none is left. A helper that has not begun
 * by the time the caller's part returns is left out, and not waited for. */
void pool_offer(int threads, pool_task *task, void *context) OFFERED_AS(pool_offer);

/* Whether helpers are watching for a job, and so would join one at once. */
bool pool_is_awake(void);

/* Calls task(context, part, parts) for every part, on a thread each where there are enough. Parts
 * must not wait for each other. */
void pool_run_parts(int parts, pool_task *task, void *context) OFFERED_AS(pool_run_parts);

/* Returns once no helper is watching for a job. */
void pool_await_sleep(void) OFFERED_AS(pool_await_sleep);

#ifdef __cplusplus
}
#endif
#endif
