#include "driver/sweep/worker.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "core/portable.h"
#include "driver/sweep/admit.h"
#include "driver/sweep/inspect.h"
#include "driver/sweep/measure.h"
#include "model/workload.h"
#include "support/alloc.h"
#include "support/memory.h"

/* Repeated calls cycle through this many datasets, so that nothing stale can pass for fresh. */
enum { MOST_VERSIONS = 3 };

typedef struct bench {
    const sweep *settings;
    const planned_case *planned;
    case_report *report;
    bench_case versions[MOST_VERSIONS];
    int version_count;
    stage stages[SIDE_COUNT];
    ceiling_work ceilings[SIDE_COUNT];
    runner *runners;
} bench;

static bool is_needed(const bench *self, side which) {
    for (size_t i = 0; i < self->planned->count; i++)
        if (runner_is_pending(&self->runners[i]) && side_of(self->runners[i].entry->rung) == which)
            return true;
    return false;
}

static void skip_side(const bench *self, side which, const char *reason) {
    for (size_t i = 0; i < self->planned->count; i++)
        if (runner_is_pending(&self->runners[i]) && side_of(self->runners[i].entry->rung) == which)
            set_verdict(self->runners[i].result, VERDICT_SKIPPED, "%s", reason);
}

static bool make_versions(bench *self) {
    for (int i = 0; i < self->version_count; i++)
        if (!workload_make(&self->versions[i]))
            return false;
    bench_case *job = &self->versions[0];
    /* An input's capacity was only a bound; the guard belongs right behind the data. */
    for (int i = 0; self->version_count == 1 && i < buffer_count(job); i++)
        if (job->buffers[i].role == BUFFER_INPUT)
            job->buffers[i].capacity = job->buffers[i].count;
    self->report->work = counted_work(job);
    memcpy(self->report->note, job->note, sizeof job->note);
    return true;
}

static void set_stage(bench *self, side which) {
    if (!is_needed(self, which))
        return;
    if (!stage_open(&self->stages[which], &self->versions[0])) {
        skip_side(self, which, "memory ran out for the case's buffers");
        return;
    }
    bool planned = false;
    for (runner *one = self->runners; one < self->runners + self->planned->count; one++)
        if (side_of(one->entry->rung) == which && one->entry->rung->flags & RUNGS_CEILING) {
            if (!planned)
                plan_ceiling_work(&self->ceilings[which], &self->stages[which], one->job);
            planned = true;
            one->ceiling = &self->ceilings[which];
        }
}

/* Keeps the first round's output in `first`, and holds the later ones to it. */
static void compare_with_first_round(runner *one, buffer *first) {
    int index = first_buffer(one->job, BUFFER_OUTPUT);
    const char *output = one->stage->buffers[index].start;
    if (!first->values) {
        *first = one->job->buffers[index];
        first->magnitudes = NULL;
        first->values = must_calloc(first->count, rungs_type_size(first->type));
        one->stage->device->copy(first->values, output, used_bytes(first));
        return;
    }
    uint64_t at = find_mismatch(one->stage, output, first, false);
    if (at != UINT64_MAX)
        set_verdict(one->result, VERDICT_WRONG, "%s[%" PRIu64 "] changed from one call to the next",
                    first->name, at);
}

/* Whether a wrong call gave the answer to another round's data, or wrote no answer at all. */
static bool relies_on_earlier_call(const bench *self, const runner *one) {
    failure unused;
    for (const bench_case *other = self->versions; other < self->versions + self->version_count;
         other++)
        if (other != one->job && outputs_are_right(one->stage, other, true, &unused))
            return true;
    return outputs_are_untouched(one->stage, one->job);
}

static void blame_later_call(const bench *self, const runner *one, uint64_t round) {
    outcome *result = one->result;
    if (result->fault == FAULT_OTHER && one->returned == RUNGS_OK &&
        relies_on_earlier_call(self, one))
        result->fault = FAULT_STALE;
    size_t used = strlen(result->detail);
    snprintf(result->detail + used, sizeof result->detail - used,
             "; call %" PRIu64 ", after right answers%s", round + 1,
             result->fault == FAULT_STALE ? ": it seems to rely on an earlier call's answer" : "");
}

static void check_rounds(bench *self, runner *one) {
    const trial *harder = &self->planned->trial;
    buffer first_output = {0};
    for (uint64_t round = 0; round < harder->rounds && runner_is_pending(one); round++) {
        one->job = &self->versions[round % (uint64_t)self->version_count];
        if (self->version_count > 1)
            stage_load(one->stage, one->job);
        /* The data may have changed the need; over several rounds the bound on it stands. */
        if (self->version_count == 1 && round == 0)
            runner_ask(one);
        if (!runner_is_pending(one) || !runner_bind(one))
            break;
        runner_poison(one, round > 0);
        runner_call(one, false);
        if (runner_judge(one) && harder->same_bits)
            compare_with_first_round(one, &first_output);
        if (round > 0 && one->result->status == VERDICT_WRONG)
            blame_later_call(self, one, round);
    }
    free(first_output.values);
}

static void hand_over_answer(bench *self, const runner *one) {
    const bench_case *job = one->job;
    failure why;
    for (int i = 0; i < buffer_count(job); i++)
        if (job->buffers[i].role == BUFFER_OUTPUT)
            one->stage->device->copy(job->buffers[i].values, one->stage->buffers[i].start,
                                     used_bytes(&job->buffers[i]));
    if (!one->stage->device->finish(&why) ||
        !self->settings->on_answer(self->settings->context, job, &why))
        self->report->fatal = why;
}

static void judge_runners(bench *self) {
    runner *end = self->runners + self->planned->count;
    for (runner *one = self->runners; one < end; one++) {
        check_rounds(self, one);
        if (runner_is_pending(one) && self->settings->on_answer)
            hand_over_answer(self, one);
        if (runner_is_pending(one) && !self->settings->timed)
            one->result->status = VERDICT_OK;
    }
    if (self->settings->timed)
        measure_case(self->settings, self->planned, self->runners);
    for (runner *one = self->runners; one < end; one++)
        if (runner_is_pending(one))
            one->result->status = VERDICT_OK;
}

static void run_case(const sweep *settings, const planned_case *planned, case_report *report) {
    bench self = {settings, planned, report};
    self.version_count =
        planned->trial.same_bits ? 1 : (int)min_u64(planned->trial.rounds, MOST_VERSIONS);
    for (int i = 0; i < self.version_count; i++) {
        self.versions[i] = planned->job;
        self.versions[i].seed += (uint64_t)i;
    }
    for (side which = 0; which < SIDE_COUNT; which++)
        self.stages[which] =
            (stage){backends[which], settings->unguarded ? 0 : GUARD_BYTES, planned->trial.offset};
    self.runners = must_calloc(planned->count, sizeof *self.runners);
    for (size_t i = 0; i < planned->count; i++)
        self.runners[i] =
            (runner){&planned->contenders[i], report,
                     &report->outcomes[i],    &self.stages[side_of(planned->contenders[i].rung)],
                     &self.versions[0],       .in_place = planned->trial.in_place};

    admit_runners(self.runners, planned->count, self.version_count);
    bool made = (is_needed(&self, SIDE_CPU) || is_needed(&self, SIDE_GPU)) && make_versions(&self);
    for (side which = 0; which < SIDE_COUNT; which++) {
        if (!made)
            skip_side(&self, which, "memory ran out for the case's data and reference answer");
        set_stage(&self, which);
    }
    judge_runners(&self);

    for (side which = 0; which < SIDE_COUNT; which++)
        stage_close(&self.stages[which]);
    for (int i = 0; i < self.version_count; i++)
        workload_free(&self.versions[i]);
    free(self.runners);
}

void worker_serve(const sweep *settings, case_report *report, int channel) {
    size_t index;
    keep_freed_pages();
    while (recv(channel, &index, sizeof index, 0) == sizeof index) {
        run_case(settings, &settings->plan->cases[index], report);
        send(channel, "", 1, MSG_NOSIGNAL);
    }
    exit(EXIT_WELL);
}
