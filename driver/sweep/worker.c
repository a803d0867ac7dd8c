#include "driver/sweep/worker.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "core/portable.h"
#include "driver/sweep/admit.h"
#include "driver/sweep/inspect.h"
#include "driver/sweep/measure.h"
#include "driver/sweep/stand_in.h"
#include "model/workload.h"
#include "support/alloc.h"
#include "support/memory.h"

/* Repeated calls cycle through this many datasets, so that nothing stale can pass for fresh. */
enum { MOST_VERSIONS = 3 };

/* A ceiling needs aligned buffers, so where the case's are not, it has a stage of its own. */
enum { STAGE_COUNT = 2 * SIDE_COUNT };

typedef struct bench {
    const sweep *settings;
    const planned_case *planned;
    case_report *report;
    bench_case versions[MOST_VERSIONS];
    int version_count;
    stage stages[STAGE_COUNT];
    ceiling_work ceilings[STAGE_COUNT];
    runner *runners;
} bench;

/* These two take in every runner where `on` is null. */
static bool is_needed(const bench *self, const stage *on) {
    for (size_t i = 0; i < self->planned->count; i++)
        if (runner_is_pending(&self->runners[i]) && (!on || self->runners[i].stage == on))
            return true;
    return false;
}

static void skip_runners(const bench *self, const stage *on, const char *reason) {
    for (size_t i = 0; i < self->planned->count; i++)
        if (runner_is_pending(&self->runners[i]) && (!on || self->runners[i].stage == on))
            set_verdict(self->runners[i].result, VERDICT_SKIPPED, "%.390s", reason);
}

/* The rung that failed to stand in is at fault, and the others cannot be checked. */
static void find_stand_in_answers(bench *self) {
    outcome result = {0};
    if (solve_by_rung(&self->planned->stand_in, self->versions, self->version_count, self->report,
                      &result))
        return;
    for (runner *one = self->runners; one < self->runners + self->planned->count; one++)
        if (runner_is_pending(one) && one->entry->rung == self->planned->stand_in.rung)
            *one->result = result;
    failure why;
    describe_failure(&why, "there is no reference, and the first rung cannot serve as one: %s",
                     result.detail);
    skip_runners(self, NULL, why.message);
}

static void make_versions(bench *self) {
    bench_case *job = &self->versions[0];
    failure why;
    for (int i = 0; i < self->version_count; i++) {
        if (workload_make(&self->versions[i], self->planned->trial.rounds > 1 ? 0 : i, &why))
            continue;
        self->report->fatal = why;
        skip_runners(self, NULL, "memory ran out for the case's data and reference answer");
        return;
    }
    /* An input's capacity was only a bound; the guard belongs right behind the data. */
    for (int i = 0; self->version_count == 1 && i < buffer_count(job); i++)
        if (job->buffers[i].role == RUNGS_INPUT)
            job->buffers[i].capacity = job->buffers[i].count;
    if (self->planned->stand_in.rung)
        rungs_note(job, "no reference: the answer of %s is taken as right",
                   self->planned->stand_in.rung->name);
    self->report->work = counted_work(job);
    memcpy(self->report->note, job->note, sizeof job->note);
    if (self->planned->stand_in.rung)
        find_stand_in_answers(self);
}

static void set_stage(bench *self, int which) {
    stage *on = &self->stages[which];
    if (!is_needed(self, on))
        return;
    if (!stage_open(on, &self->versions[0])) {
        skip_runners(self, on, "memory ran out for the case's buffers");
        return;
    }
    if (self->settings->timed || self->planned->count > 2)
        stage_add_witnesses(on, &self->versions[0]);
    bool planned = false;
    for (runner *one = self->runners; one < self->runners + self->planned->count; one++)
        if (one->stage == on && one->entry->rung->flags & RUNGS_CEILING) {
            if (!planned)
                plan_ceiling_work(&self->ceilings[which], on, one->job);
            planned = true;
            one->ceiling = &self->ceilings[which];
        }
}

/* Keeps the first round's output in `first`, and holds the later ones to it. */
static void compare_with_first_round(runner *one, buffer *first) {
    int index = first_buffer(one->job, RUNGS_OUTPUT);
    const char *output = one->stage->buffers[index].start;
    if (!first->values) {
        *first = one->job->buffers[index];
        first->error_bound = NULL;
        first->absolute_error = first->relative_error = 0;
        first->values = must_calloc(first->count, rungs_type_size(first->type));
        one->stage->device->copy(first->values, output, used_bytes(first));
        return;
    }
    uint64_t at = find_mismatch(one->stage, output, (standard){one->job, first});
    if (at != UINT64_MAX)
        set_verdict(one->result, VERDICT_WRONG, "%s[%" PRIu64 "] changed from one call to the next",
                    first->name, at);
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
            runner_blame_later_call(one, round);
    }
    free(first_output.values);
}

static void hand_over_answer(bench *self, runner *one) {
    failure why;
    runner_fetch_outputs(one);
    if (!self->settings->on_answer(self->settings->context, one->job, &why))
        self->report->fatal = why;
}

static void judge_runners(bench *self) {
    runner *end = self->runners + self->planned->count;
    for (runner *one = self->runners; one < end; one++) {
        check_rounds(self, one);
        if (runner_is_pending(one) && self->settings->on_answer)
            hand_over_answer(self, one);
        if (runner_is_pending(one) && self->settings->counted)
            runner_count(one);
        if (runner_is_pending(one) && !self->settings->timed)
            one->result->status = VERDICT_OK;
    }
    if (self->settings->timed)
        measure_case(self->settings, self->planned, self->runners);
    for (runner *one = self->runners; one < end; one++)
        if (runner_is_pending(one))
            one->result->status = VERDICT_OK;
}

static int versions_wanted(const sweep *settings, const planned_case *planned) {
    if (settings->distrusts_plugins)
        return MOST_VERSIONS;
    return planned->trial.same_bits ? 1 : (int)min_u64(planned->trial.rounds, MOST_VERSIONS);
}

static runner runner_for(bench *self, size_t index) {
    const contender *entry = &self->planned->contenders[index];
    const trial *harder = &self->planned->trial;
    bool apart = entry->rung->flags & RUNGS_CEILING && !is_aligned(&harder->shifted);
    return (runner){entry,
                    self->report,
                    &self->report->outcomes[index],
                    &self->stages[side_of(entry->rung) + (apart ? SIDE_COUNT : 0)],
                    &self->versions[0],
                    (long)index,
                    self->versions,
                    self->version_count,
                    self->settings->distrusts_plugins && entry->guest,
                    .in_place = harder->in_place};
}

static void run_case(const sweep *settings, const planned_case *planned, case_report *report) {
    bench self = {settings, planned, report, .version_count = versions_wanted(settings, planned)};
    /* Rounds get new data altogether. Timed calls get a nudge, which a cache is likelier to miss.
     */
    for (int i = 0; i < self.version_count; i++) {
        self.versions[i] = planned->job;
        self.versions[i].seed += planned->trial.rounds > 1 ? (uint64_t)i : 0;
    }
    for (int which = 0; which < STAGE_COUNT; which++)
        self.stages[which] =
            (stage){backends[which % SIDE_COUNT], settings->unguarded ? 0 : GUARD_BYTES,
                    which < SIDE_COUNT ? planned->trial.shifted : (offsets){{0}}};
    self.runners = must_calloc(planned->count, sizeof *self.runners);
    for (size_t i = 0; i < planned->count; i++)
        self.runners[i] = runner_for(&self, i);

    bool ceiling_is_apart = settings->timed && !is_aligned(&planned->trial.shifted);
    admit_runners(self.runners, planned->count, self.version_count + ceiling_is_apart);
    if (is_needed(&self, NULL))
        make_versions(&self);
    for (int which = 0; which < STAGE_COUNT; which++)
        set_stage(&self, which);
    judge_runners(&self);

    for (int which = 0; which < STAGE_COUNT; which++)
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
