#include "cpu/mandelbrot/team.h"

#include <stdatomic.h>

#include "cpu/mandelbrot/kernel.h"
#include "cpu/runtime/rung.h"

typedef struct team_job {
    const rungs_mandelbrot_args *image;
    partition how;
    int rows; /* in a strip */
    _Atomic uint64_t claimed;
} team_job;

static void paint_strips(void *context, int worker, int workers) {
    team_job *job = context;
    const strip_kernel *loop = ISA_BEST(strip_loop);
    uint64_t strips = ceil_div(job->image->side, (uint64_t)job->rows);
    if (job->how == PARTITION_DYNAMIC) {
        for (uint64_t strip; (strip = atomic_fetch_add(&job->claimed, 1)) < strips;)
            loop->paint(job->image, strip, job->rows);
        return;
    }
    hand own = deal(job->how, strips, (uint64_t)worker, (uint64_t)workers);
    for (uint64_t strip = own.first; strip < own.end; strip += own.stride)
        loop->paint(job->image, strip, job->rows);
}

rungs_status paint_with_team(const rungs_call *call, int vectors) {
    team_job job = {&call->mandelbrot, (partition)rungs_knob_value(call, "partition"), vectors, 0};
    (job.how == PARTITION_DYNAMIC ? pool_offer : pool_run)(threads_of(call), paint_strips, &job);
    return RUNGS_OK;
}
