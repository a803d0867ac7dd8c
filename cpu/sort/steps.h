/* Numbered steps, which the pool's workers claim in order. */
#ifndef RUNGS_CPU_SORT_STEPS_H
#define RUNGS_CPU_SORT_STEPS_H

#include <stdatomic.h>

#include "cpu/runtime/pool.h"

typedef void step_taker(void *context, int step, int worker);

typedef struct step_queue {
    step_taker *take;
    void *context;
    int count;
    atomic_int next;
} step_queue;

static inline void claim_steps(void *context, int worker, int workers) {
    (void)workers;
    step_queue *queue = context;
    for (int step; (step = atomic_fetch_add(&queue->next, 1)) < queue->count;)
        queue->take(queue->context, step, worker);
}

static inline void share_steps(int workers, step_taker *take, void *context, int count) {
    pool_offer(workers, claim_steps, &(step_queue){take, context, count});
}

#endif
