#include "driver/sweep/runner.h"

#include <inttypes.h>
#include <unistd.h>

#include "driver/plugin/adapters.h"
#include "driver/sweep/inspect.h"
#include "model/workload.h"
#include "timing/summary.h"

bool runner_is_pending(const runner *self) {
    return self->result->status == VERDICT_PENDING;
}

static void enter_rung(runner *self) {
    self->report->running = self->index;
    self->report->call_began = seconds_now();
}

static void leave_rung(runner *self) {
    self->last_seconds = seconds_now() - self->report->call_began;
    self->report->call_began = 0;
    self->report->running = -1;
}

void runner_ask(runner *self) {
    const rungs_rung *rung = self->entry->rung;
    rungs_call call = call_for(self->job, self->entry);
    enter_rung(self);
    const char *refusal = rung->refuses ? rung->refuses(&call) : NULL;
    if (refusal)
        set_verdict(self->result, VERDICT_SKIPPED, "%s", refusal);
    else
        self->result->scratch_bytes = rung->scratch_bytes ? rung->scratch_bytes(&call) : 0;
    leave_rung(self);
}

static void transfer(const runner *self, rungs_role role) {
    const stage *on = self->stage;
    for (int i = 0; self->transfers && i < buffer_count(self->job); i++) {
        const buffer *buf = &self->job->buffers[i];
        if (on->pinned[i] && buf->role == role && role == RUNGS_INPUT)
            on->device->copy(on->buffers[i].start, on->pinned[i], used_bytes(buf));
        else if (on->pinned[i] && buf->role == role)
            on->device->copy(on->pinned[i], on->buffers[i].start, used_bytes(buf));
    }
}

static void invoke(void *context) {
    runner *self = context;
    transfer(self, RUNGS_INPUT);
    rungs_status status = self->entry->rung->run(&self->call);
    transfer(self, RUNGS_OUTPUT);
    self->calls++;
    if (status != RUNGS_OK)
        self->returned = status;
}

static void take_untimed_step(runner *self, rungs_status (*step)(const rungs_call *call)) {
    if (step && self->returned == RUNGS_OK)
        self->returned = step(&self->call);
}

/* Gives each output that starts as an input that input again, and lets an adapter set up. */
static void reset_updates(void *context) {
    runner *self = context;
    const stage *on = self->stage;
    for (int i = 0; !self->ceiling && i < buffer_count(self->job); i++) {
        int input = start_of_update(self->job, i);
        if (input >= 0)
            on->device->copy(on->buffers[i].start, on->buffers[input].start,
                             used_bytes(&self->job->buffers[input]));
    }
    take_untimed_step(self, adapter_of(self->entry->rung)->before);
}

bool runner_bind(runner *self) {
    stage *on = self->stage;
    const bench_case *job = self->job;
    uint64_t scratch_bytes = self->result->scratch_bytes;
    const rungs_adapter *adapter = adapter_of(self->entry->rung);
    self->transfers = self->entry->end_to_end && !adapter->end_to_end;
    if (!stage_reserve_scratch(on, job, scratch_bytes) ||
        (self->transfers && !stage_reserve_pinned(on, job))) {
        set_verdict(self->result, VERDICT_SKIPPED,
                    "memory ran out for its scratch (%s) or transfers",
                    format_bytes(scratch_bytes).chars);
        return false;
    }
    self->call = call_for(self->job, self->entry);
    self->call.scratch = on->scratch.start;
    self->call.scratch_bytes = scratch_bytes;
    self->call.stream = on->device->stream();
    self->timing = (timed_job){self->entry->rung->name,
                               invoke,
                               self,
                               .reset = adapter->before ? reset_updates : NULL,
                               .cold = self->entry->cold,
                               .threaded = rungs_knob_value(&self->call, "threads") > 1,
                               .pace = self->timing.pace,
                               .worked_alone = self->timing.worked_alone};
    self->timing.touched[MAX_BUFFERS] = (memory_span){on->scratch.start, scratch_bytes};
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        bool aliased = self->in_place && buf->role == RUNGS_INPUT;
        void *start = on->buffers[aliased ? first_buffer(job, RUNGS_OUTPUT) : i].start;
        if (buf->role == RUNGS_PRIVATE)
            continue;
        set_argument(&self->call, buf, start);
        if (start_of_update(job, i) >= 0 && !self->ceiling)
            self->timing.reset = reset_updates;
        self->timing.touched[i] = (memory_span){start, used_bytes(buf)};
    }
    if (self->ceiling)
        self->call.ceiling = ceiling_argument(self->ceiling, job);
    return true;
}

void runner_poison(runner *self, bool keep_scratch) {
    /* Each contender alternates for itself, and neighbours start out of step. */
    unsigned turn = self->poisonings++ + (unsigned)self->index;
    const stage *on = self->stage;
    self->calls = 0;
    poison_outputs(on, self->job, turn);
    if (!keep_scratch)
        poison_scratch(on, self->call.scratch_bytes, turn);
    if (self->in_place) {
        const buffer *input = &self->job->buffers[first_buffer(self->job, RUNGS_INPUT)];
        on->device->copy(on->buffers[first_buffer(self->job, RUNGS_OUTPUT)].start, input->values,
                         used_bytes(input));
    }
}

/* A broken GPU context cannot be mended, so the supervisor starts another worker. */
static void finish_or_give_up(runner *self) {
    failure why;
    if (self->stage->device->finish(&why))
        return;
    self->report->running = self->index;
    set_verdict(self->result, VERDICT_CRASHED, "%.300s", why.message);
    _exit(EXIT_RUNG_FAILED);
}

static void conclude_call(runner *self) {
    const rungs_rung *rung = self->entry->rung;
    if (rung->translate && rung->flags & RUNGS_BASELINE && self->returned == RUNGS_OK)
        self->returned = rung->translate(&self->call);
    take_untimed_step(self, adapter_of(rung)->after);
    finish_or_give_up(self);
    leave_rung(self);
    if (self->returned == RUNGS_OUT_OF_MEMORY)
        set_verdict(self->result, VERDICT_SKIPPED, "its own allocation failed, with %s free",
                    format_bytes(self->stage->device->free_bytes()).chars);
    else if (self->returned != RUNGS_OK)
        set_verdict(self->result, VERDICT_WRONG, "returned an error: %s",
                    rungs_status_text(self->returned));
}

double runner_call(runner *self, bool timed) {
    double seconds = 0;
    finish_or_give_up(self);
    enter_rung(self);
    if (timed) {
        seconds = self->stage->device->measure(&self->timing);
    } else {
        reset_updates(self);
        invoke(self);
    }
    conclude_call(self);
    return seconds;
}

/* The timeout is for each of the calls. */
static void enter_and_invoke(void *context) {
    enter_rung(context);
    invoke(context);
}

void runner_count(runner *self) {
    counters *found = &self->result->counted;
    clear_counters(found, side_of(self->entry->rung) == SIDE_GPU, (double)self->job->n);
    if (!self->job->problem->counts_operations)
        found->of[COUNTED_BYTES_NEEDED] = (double)self->report->work;
    timed_job counted = self->timing;
    counted.work = enter_and_invoke;
    runner_poison(self, false);
    finish_or_give_up(self);
    enter_rung(self);
    self->stage->device->count(&counted, found);
    conclude_call(self);
    runner_judge(self);
}

bool runner_judge(runner *self) {
    const stage *on = self->stage;
    unsigned flags = self->entry->rung->flags;
    const char *excuse = NULL,
               **leeway = flags & RUNGS_BASELINE || self->entry->guest ? &excuse : NULL;
    failure fault;
    bool right = runner_is_pending(self) &&
                 guards_are_whole(on, self->job, self->call.scratch_bytes, &fault);
    if (right && !inputs_are_unchanged(on, self->job, &fault)) {
        self->result->fault = FAULT_CHANGED_INPUT;
        right = false;
    }
    right = right && (self->ceiling ? ceiling_work_was_done(self->ceiling, on, self->calls, &fault)
                                    : outputs_are_right(on, self->job, flags, leeway, &fault));
    finish_or_give_up(self);
    if (right && excuse && !strstr(self->result->detail, excuse))
        snprintf(self->result->detail, sizeof self->result->detail, "%s", excuse);
    if (right)
        return true;
    if (runner_is_pending(self))
        set_verdict(self->result, VERDICT_WRONG, "%.390s", fault.message);
    stage_load(on, self->job);
    return false;
}

void runner_fetch_outputs(runner *self) {
    const bench_case *job = self->job;
    for (int i = 0; i < buffer_count(job); i++)
        if (job->buffers[i].role == RUNGS_OUTPUT)
            self->stage->device->copy(job->buffers[i].values, self->stage->buffers[i].start,
                                      used_bytes(&job->buffers[i]));
    finish_or_give_up(self);
}

/* Whether a wrong call gave the answer to another version's data, or none when the data was new. */
static bool relies_on_earlier_call(const runner *self) {
    failure unused;
    for (const bench_case *other = self->versions; other < self->versions + self->version_count;
         other++)
        if (other != self->job &&
            outputs_are_right(self->stage, other, RUNGS_NARROW_CARRY, NULL, &unused))
            return true;
    return !self->samples_taken && outputs_are_untouched(self->stage, self->job);
}

void runner_blame_later_call(runner *self, uint64_t call) {
    outcome *result = self->result;
    if (result->fault == FAULT_OTHER && self->returned == RUNGS_OK && relies_on_earlier_call(self))
        result->fault = FAULT_STALE;
    size_t used = strlen(result->detail);
    snprintf(result->detail + used, sizeof result->detail - used,
             "; call %" PRIu64 ", after right answers%s", call + 1,
             result->fault == FAULT_STALE ? ": it seems to rely on an earlier call's answer" : "");
}

static void turn_to_version(runner *self, unsigned version) {
    const bench_case *wanted = &self->versions[version % (unsigned)self->version_count];
    if (self->job != wanted)
        stage_load(self->stage, wanted);
    self->job = wanted;
}

double runner_sample(runner *self, bool judged) {
    double seconds = 0;
    self->samples_taken++;
    if (self->distrusted)
        turn_to_version(self, self->samples_taken);
    judged |= self->distrusted;
    /* Bound afresh, because another contender may have moved the scratch by growing it. */
    if (runner_is_pending(self) && runner_bind(self)) {
        if (judged)
            runner_poison(self, false);
        seconds = runner_call(self, true);
        if (judged && self->stage->device->read_clock)
            self->stage->device->read_clock(&self->report->clock);
        if (judged && !runner_judge(self) && self->distrusted &&
            self->result->status == VERDICT_WRONG)
            runner_blame_later_call(self, self->samples_taken);
    }
    /* The stage is shared. */
    turn_to_version(self, 0);
    return seconds;
}
