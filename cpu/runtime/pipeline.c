#include "cpu/runtime/pipeline.h"

#include <stdalign.h>
#include <stdatomic.h>

enum { HAND = PIPELINE_DEPTH + 1 }; /* the most chunks that one worker holds */

/* A chunk in a worker's hand. Once `settled`, `value` has turned from the chunk's own summary into
 * that of everything before it. */
typedef struct ticket {
    alignas(CACHE_LINE) summary value;
    atomic_bool settled;
    span chunk;
    chunk_notes notes;
} ticket;

typedef struct run {
    const pipeline *plan;
    uint64_t chunk_size, chunks;
    size_t places; /* in `waiting`: enough for every worker's hand */
    alignas(CACHE_LINE) _Atomic uint64_t claimed;
    /* The lock guards the rest. `joined` covers the chunks before `frontier`. */
    alignas(CACHE_LINE) atomic_bool locked;
    uint64_t frontier;
    summary joined;
    ticket **waiting;
} run;

static span chunk_at(const run *shared, uint64_t index) {
    return span_piece(shared->plan->n, shared->chunk_size, index);
}

static lookahead lookahead_at(const run *shared, uint64_t index) {
    return lookahead_over(shared->plan->in, chunk_at(shared, index), shared->plan->element_bytes);
}

static void lock(atomic_bool *locked) {
    unsigned spins = 0;
    while (atomic_exchange_explicit(locked, true, memory_order_acquire))
        while (atomic_load_explicit(locked, memory_order_relaxed))
            pool_pause(&spins);
}

/* Whoever fills the gap at the frontier settles every ticket that was waiting behind it. */
static void publish(run *shared, uint64_t index, ticket *own) {
    atomic_store_explicit(&own->settled, false, memory_order_relaxed);
    lock(&shared->locked);
    shared->waiting[index % shared->places] = own;
    for (ticket **place; *(place = &shared->waiting[shared->frontier % shared->places]);) {
        ticket *next = *place;
        summary before = shared->joined;
        shared->joined = shared->plan->stages->join(before, next->value);
        next->value = before;
        atomic_store_explicit(&next->settled, true, memory_order_release);
        *place = NULL;
        shared->frontier++;
    }
    atomic_store_explicit(&shared->locked, false, memory_order_release);
}

static bool is_settled(ticket *own) {
    return atomic_load_explicit(&own->settled, memory_order_acquire);
}

static void take_turns(void *context, int worker, int workers) {
    (void)worker, (void)workers;
    run *shared = context;
    const pipeline *plan = shared->plan;
    ticket hand[HAND];
    uint64_t summarised = 0, finished = 0;
    for (bool more = true; more || finished < summarised;) {
        ticket *oldest = &hand[finished % HAND];
        bool finishing = !more || summarised - finished == PIPELINE_DEPTH;
        /* Wait before claiming: a chunk that is claimed but not summarised holds up all later ones.
         */
        for (unsigned spins = 0; finishing && !is_settled(oldest);)
            pool_pause(&spins);
        uint64_t index = more ? atomic_fetch_add(&shared->claimed, 1) : shared->chunks;
        more = index < shared->chunks;
        if (finishing) {
            plan->stages->finish(plan->job, oldest->chunk, oldest->value, &oldest->notes,
                                 lookahead_at(shared, index));
            finished++;
        }
        if (more) {
            ticket *newest = &hand[summarised++ % HAND];
            newest->chunk = chunk_at(shared, index);
            newest->value = plan->stages->summarise(plan->job, newest->chunk, &newest->notes);
            publish(shared, index, newest);
        }
    }
}

/* A lone worker always knows what came before, so it needs no summaries. */
static void run_alone(run *own) {
    const pipeline *plan = own->plan;
    for (uint64_t index = 0; index < own->chunks; index++)
        own->joined = plan->stages->finish(plan->job, chunk_at(own, index), own->joined, NULL,
                                           lookahead_at(own, index + 1));
}

summary pipeline_run(const pipeline *plan, int threads) {
    uint64_t bytes = plan->n * plan->element_bytes;
    run shared = {.plan = plan, .joined = plan->of_nothing};
    shared.chunk_size = chunk_bytes_for(bytes) / plan->element_bytes;
    shared.chunks = ceil_div(plan->n, shared.chunk_size);

    int workers = pool_threads_for(threads, bytes, BYTES_PER_THREAD);
    bool never_shared = pool_threads_for(POOL_MAX_THREADS, bytes, BYTES_PER_THREAD) == 1;
    if (plan->stages->rounds ? never_shared : workers == 1) {
        run_alone(&shared);
        return shared.joined;
    }
    ticket *waiting[POOL_MAX_THREADS * HAND] = {NULL};
    shared.waiting = waiting;
    shared.places = (size_t)workers * HAND;
    pool_run(workers, take_turns, &shared);
    return shared.joined;
}
