#include "cpu/runtime/team.h"

#include <stdatomic.h>

#include "cpu/runtime/clock.h"
#include "cpu/runtime/pool.h"
#include "cpu/runtime/tuning.h"

team team_for(const piecework *job, int threads) {
    if (threads == 1 || job->pieces <= 1)
        return (team){1, 0};
    if (job->bytes >= SHARED_BYTES)
        return (team){pool_threads_for(threads, min_u64(job->pieces, job->bytes / ALONE_BYTES), 1),
                      0};
    uint64_t began = nanoseconds(), done = 0;
    /* The pace may change with the data, so it is taken again and again, ever more seldom. */
    for (uint64_t goal = 1; goal < job->pieces; goal *= 4) {
        for (; done < goal; done++)
            job->do_piece(job->context, done);
        uint64_t pieces_left = job->pieces - done;
        uint64_t time_left = (nanoseconds() - began) * pieces_left / done;
        int workers =
            pool_threads_for(threads, min_u64(pieces_left, time_left / WORKER_NANOSECONDS), 1);
        uint64_t saved = time_left - time_left / (uint64_t)workers;
        if (saved >= (pool_is_awake() ? WORKER_NANOSECONDS : WAKING_NANOSECONDS))
            return (team){workers, done};
    }
    return (team){1, done};
}

typedef struct claims {
    const piecework *job;
    _Atomic uint64_t next;
} claims;

static void claim_pieces(void *context, int worker, int workers) {
    (void)worker, (void)workers;
    claims *shared = context;
    piecework job = *shared->job;
    for (uint64_t index; (index = atomic_fetch_add(&shared->next, 1)) < job.pieces;)
        job.do_piece(job.context, index);
}

void team_share(const piecework *job, int threads) {
    team chosen = team_for(job, threads);
    if (chosen.workers > 1)
        pool_offer(chosen.workers, claim_pieces, &(claims){job, chosen.done});
    else
        for (uint64_t index = chosen.done; index < job->pieces; index++)
            job->do_piece(job->context, index);
}
