/* The ceiling: a case's reads and writes with the problem taken out.
 *
 * No one way to move bytes is the fastest at every size on every CPU, so each is a value of the
 * `method` knob, and the driver keeps the best. They include what the tuned rungs do. */
#include <stdatomic.h>

#include "cpu/ceilings/traffic_kernel.h"
#include "cpu/runtime/rung.h"

typedef enum team { TEAM_ALL, TEAM_BY_SIZE, TEAM_ONE } team;

typedef struct method {
    team threads;
    traffic_fetch fetch;
    traffic_store store;
} method;

#define METHOD_NAMES "libc,store,stream,stream-ahead,few-store,few-stream,one-libc,one-store"
static const method methods[] = {
    {TEAM_ALL, FETCH_NONE, STORE_LIBC},      {TEAM_ALL, FETCH_NEAR, STORE_CACHED},
    {TEAM_ALL, FETCH_NEAR, STORE_STREAMING}, {TEAM_ALL, FETCH_FAR, STORE_STREAMING},
    {TEAM_BY_SIZE, FETCH_FAR, STORE_CACHED}, {TEAM_BY_SIZE, FETCH_FAR, STORE_STREAMING},
    {TEAM_ONE, FETCH_NONE, STORE_LIBC},      {TEAM_ONE, FETCH_NEAR, STORE_CACHED},
};

typedef struct traffic_job {
    const traffic_work *work;
    method how;
    uint64_t piece_bytes;
    _Atomic uint64_t claimed;
    _Atomic uint32_t checksum;
} traffic_job;

/* Pieces are numbered through all the moves. Those past the last have no bytes. */
static traffic_move piece_at(const traffic_job *job, uint64_t index) {
    for (int i = 0; i < job->work->move_count; i++) {
        traffic_move whole = job->work->moves[i];
        span part = span_piece(whole.bytes, job->piece_bytes, index);
        if (part.begin < part.end)
            return (traffic_move){whole.from ? (const char *)whole.from + part.begin : NULL,
                                  whole.to ? (char *)whole.to + part.begin : NULL,
                                  part.end - part.begin};
        index -= ceil_div(whole.bytes, job->piece_bytes);
    }
    return (traffic_move){NULL, NULL, 0};
}

static traffic_move claim(traffic_job *job) {
    return piece_at(job, atomic_fetch_add(&job->claimed, 1));
}

static void move_pieces(void *context, int worker, int workers) {
    (void)worker, (void)workers;
    traffic_job *job = context;
    const traffic_kernel *loops = ISA_BEST(traffic_loops);
    method how = job->how;
    uint32_t checksum = 0;
    for (traffic_move piece = claim(job), next; piece.bytes; piece = next) {
        next = how.fetch == FETCH_FAR ? claim(job) : (traffic_move){NULL, NULL, 0};
        lookahead ahead =
            next.from ? lookahead_over(next.from, (span){0, next.bytes}, 1) : (lookahead){0};
        checksum += loops->move(piece, how.fetch, how.store, ahead);
        if (how.fetch != FETCH_FAR)
            next = claim(job);
    }
    atomic_fetch_add(&job->checksum, checksum);
}

/* One thread needs no claims, which would be much of the time for a few bytes. */
static uint32_t move_whole(const traffic_work *work, method how) {
    uint32_t checksum = 0;
    for (int i = 0; i < work->move_count; i++)
        if (work->moves[i].bytes)
            checksum +=
                ISA_BEST(traffic_loops)->move(work->moves[i], how.fetch, how.store, (lookahead){0});
    return checksum;
}

static uint32_t move_shared(const traffic_work *work, method how, int threads) {
    uint64_t bytes = 0;
    for (int i = 0; i < work->move_count; i++)
        bytes += work->moves[i].bytes;
    if (how.threads == TEAM_BY_SIZE)
        threads = pool_threads_for(threads, bytes, BYTES_PER_THREAD);
    traffic_job job = {work, how, chunk_bytes_for(bytes), 0, 0};
    /* The C library chooses its stores by the size of the call, so it gets a thread's whole share.
     */
    if (how.store == STORE_LIBC)
        job.piece_bytes = round_up(bytes / (uint64_t)threads + 1, PAGE_BYTES);
    pool_offer(threads, move_pieces, &job);
    return job.checksum;
}

static rungs_status run(const rungs_call *call) {
    const traffic_work *work = call->ceiling;
    method how = methods[rungs_knob_value(call, "method")];
    *work->checksum +=
        how.threads == TEAM_ONE ? move_whole(work, how) : move_shared(work, how, threads_of(call));
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = CEILING_OF_TRAFFIC,
    .name = "cpu/ceiling",
    .idea = "Only read and write the case's bytes, in the fastest of several plain ways.",
    .work = "n",
    .depth = "n/p",
    .flags = RUNGS_CEILING,
    .knobs = {RUNGS_KNOB_THREADS, {"method", "how the ceiling moves bytes", METHOD_NAMES, "best"}},
    .run = run,
};
RUNGS_REGISTER(rung)
