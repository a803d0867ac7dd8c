#include "driver/sweep/stand_in.h"

#include "driver/sweep/admit.h"
#include "driver/sweep/runner.h"

/* No poison has this byte, so whatever the rung leaves unwritten differs from one call to the next.
 */
enum { FIRST_FILLING = 0x3c };

static void solve_version(runner *self, bench_case *job) {
    const stage *on = self->stage;
    self->job = job;
    stage_load(on, job);
    if (!runner_bind(self))
        return;
    runner_poison(self, false);
    for (int i = 0; i < buffer_count(job); i++)
        if (job->buffers[i].role == RUNGS_OUTPUT)
            on->device->fill(on->buffers[i].start, FIRST_FILLING, on->buffers[i].bytes);
    runner_call(self, false);
    runner_fetch_outputs(self);
    if (!runner_is_pending(self))
        return;
    runner_poison(self, false);
    runner_call(self, false);
    runner_judge(self);
}

bool solve_by_rung(const contender *first, bench_case *versions, int count, case_report *report,
                   outcome *result) {
    stage own = {backends[side_of(first->rung)], GUARD_BYTES};
    runner self = {first, report, result, &own, versions, .index = -1};
    admit_runners(&self, 1, 0);
    if (runner_is_pending(&self) && !stage_open(&own, versions))
        set_verdict(result, VERDICT_SKIPPED, "memory ran out for the case's buffers");
    for (int i = 0; i < count && runner_is_pending(&self); i++)
        solve_version(&self, &versions[i]);
    stage_close(&own);
    return runner_is_pending(&self);
}
