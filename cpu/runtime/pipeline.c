#include "cpu/runtime/pipeline.h"

#include <stdalign.h>
#include <stdatomic.h>

#include "cpu/runtime/team.h"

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
    _Atomic(ticket *) *waiting;
    alignas(CACHE_LINE) _Atomic uint64_t claimed;
    /* Only the worker that is joining changes the rest. `joined` covers the chunks before
     * `frontier`. */
    alignas(CACHE_LINE) atomic_bool joining;
    _Atomic uint64_t frontier;
    summary joined;
} run;

static span chunk_at(const run *shared, uint64_t index) {
    return span_piece(shared->plan->n, shared->chunk_size, index);
}

static lookahead lookahead_at(const run *shared, uint64_t index) {
    return lookahead_over(shared->plan->in, chunk_at(shared, index), shared->plan->element_bytes);
}

static _Atomic(ticket *) *place_of(const run *shared, uint64_t index) {
    return &shared->waiting[index % shared->places];
}

/* Settles every ticket from the frontier up to the next gap. */
static void settle(run *shared) {
    uint64_t index = atomic_load(&shared->frontier);
    summary joined = shared->joined;
    for (ticket *next; (next = atomic_load(place_of(shared, index))); index++) {
        summary before = joined;
        joined = shared->plan->stages->join(before, next->value);
        next->value = before;
        atomic_store_explicit(place_of(shared, index), NULL, memory_order_relaxed);
        atomic_store_explicit(&next->settled, true, memory_order_release);
    }
    shared->joined = joined;
    atomic_store(&shared->frontier, index);
}

/* No one waits here. A worker that finds another joining leaves its ticket to that one, who looks
 * once more after it has stopped. */
static void publish(run *shared, uint64_t index, ticket *own) {
    atomic_store_explicit(&own->settled, false, memory_order_relaxed);
    atomic_store(place_of(shared, index), own);
    while (!atomic_load(&shared->joining) &&
           atomic_load(place_of(shared, atomic_load(&shared->frontier))) &&
           !atomic_exchange(&shared->joining, true)) {
        settle(shared);
        atomic_store(&shared->joining, false);
    }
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
        lookahead ahead = lookahead_at(shared, index);
        if (finishing) {
            plan->stages->finish(plan->job, oldest->chunk, oldest->value, &oldest->notes, &ahead);
            finished++;
        }
        if (more) {
            ticket *newest = &hand[summarised++ % HAND];
            newest->chunk = chunk_at(shared, index);
            newest->value =
                plan->stages->summarise(plan->job, newest->chunk, &newest->notes, ahead);
            publish(shared, index, newest);
        }
    }
}

/* A lone worker always knows what came before, so it needs a summary only to round as a team would.
 */
static void do_alone(void *context, uint64_t index) {
    run *own = context;
    const pipeline *plan = own->plan;
    span chunk = chunk_at(own, index);
    lookahead ahead = lookahead_at(own, index + 1);
    if (plan->stages->rounds) {
        chunk_notes notes;
        summary found = plan->stages->summarise(plan->job, chunk, &notes, (lookahead){0});
        plan->stages->finish(plan->job, chunk, own->joined, &notes, &ahead);
        own->joined = plan->stages->join(own->joined, found);
    } else {
        own->joined = plan->stages->finish(plan->job, chunk, own->joined, NULL, &ahead);
    }
}

static void do_together(run *shared, team chosen) {
    _Atomic(ticket *) waiting[POOL_MAX_THREADS * HAND];
    shared->waiting = waiting;
    shared->places = (size_t)chosen.workers * HAND;
    for (size_t place = 0; place < shared->places; place++)
        atomic_init(&waiting[place], NULL);
    shared->claimed = shared->frontier = chosen.done;
    pool_offer(chosen.workers, take_turns, shared);
    shared->waiting = NULL;
}

summary pipeline_run(const pipeline *plan, int threads) {
    uint64_t bytes = plan->n * plan->element_bytes;
    if (bytes == 0)
        return plan->of_nothing;
    if (bytes < ALONE_BYTES)
        return plan->stages->finish(plan->job, (span){0, plan->n}, plan->of_nothing, NULL,
                                    &(lookahead){0});

    run shared = {.plan = plan, .joined = plan->of_nothing};
    shared.chunk_size = chunk_bytes_for(bytes) / plan->element_bytes;
    shared.chunks = ceil_div(plan->n, shared.chunk_size);
    team chosen = team_for(&(piecework){do_alone, &shared, shared.chunks, bytes}, threads);
    if (chosen.workers > 1)
        do_together(&shared, chosen);
    else
        for (uint64_t index = chosen.done; index < shared.chunks; index++)
            do_alone(&shared, index);
    return shared.joined;
}
