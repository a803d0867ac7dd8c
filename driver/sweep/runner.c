#include "driver/sweep/runner.h"

#include <unistd.h>

#include "driver/sweep/inspect.h"
#include "model/workload.h"
#include "timing/summary.h"

bool runner_is_pending(const runner *self) {
    return self->result->status == VERDICT_PENDING;
}

static void enter_rung(runner *self) {
    self->report->running = self->result - self->report->outcomes;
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

static void transfer(const runner *self, buffer_role role) {
    const stage *on = self->stage;
    for (int i = 0; self->entry->end_to_end && i < buffer_count(self->job); i++) {
        const buffer *buf = &self->job->buffers[i];
        if (on->pinned[i] && buf->role == role && role == BUFFER_INPUT)
            on->device->copy(on->buffers[i].start, on->pinned[i], used_bytes(buf));
        else if (on->pinned[i] && buf->role == role)
            on->device->copy(on->pinned[i], on->buffers[i].start, used_bytes(buf));
    }
}

static void invoke(void *context) {
    runner *self = context;
    transfer(self, BUFFER_INPUT);
    rungs_status status = self->entry->rung->run(&self->call);
    transfer(self, BUFFER_OUTPUT);
    self->calls++;
    if (status != RUNGS_OK)
        self->returned = status;
}

bool runner_bind(runner *self) {
    stage *on = self->stage;
    const bench_case *job = self->job;
    uint64_t scratch_bytes = self->result->scratch_bytes;
    if (!stage_reserve_scratch(on, job, scratch_bytes) ||
        (self->entry->end_to_end && !stage_reserve_pinned(on, job))) {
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
                               self->entry->cold,
                               .threaded = rungs_knob_value(&self->call, "threads") > 1,
                               .pace = self->timing.pace};
    self->timing.touched[MAX_BUFFERS] = (memory_span){on->scratch.start, scratch_bytes};
    for (int i = 0; i < buffer_count(job); i++) {
        const buffer *buf = &job->buffers[i];
        bool aliased = self->in_place && buf->role == BUFFER_INPUT;
        void *start = on->buffers[aliased ? first_buffer(job, BUFFER_OUTPUT) : i].start;
        if (buf->role == BUFFER_PRIVATE)
            continue;
        memcpy((char *)&self->call + buf->argument, &start, sizeof start);
        self->timing.touched[i] = (memory_span){start, used_bytes(buf)};
    }
    if (self->ceiling)
        self->call.ceiling = ceiling_argument(self->ceiling, job);
    return true;
}

void runner_poison(runner *self, bool keep_scratch) {
    /* Each contender alternates for itself, and neighbours start out of step. */
    unsigned turn = self->poisonings++ + (unsigned)(self->result - self->report->outcomes);
    const stage *on = self->stage;
    self->calls = 0;
    poison_outputs(on, self->job, turn);
    if (!keep_scratch)
        poison_scratch(on, self->call.scratch_bytes, turn);
    if (self->in_place) {
        const buffer *input = &self->job->buffers[first_buffer(self->job, BUFFER_INPUT)];
        on->device->copy(on->buffers[first_buffer(self->job, BUFFER_OUTPUT)].start, input->values,
                         used_bytes(input));
    }
}

/* A broken GPU context cannot be mended, so the supervisor starts another worker. */
static void finish_or_give_up(runner *self) {
    failure why;
    if (self->stage->device->finish(&why))
        return;
    self->report->running = self->result - self->report->outcomes;
    set_verdict(self->result, VERDICT_CRASHED, "%.300s", why.message);
    _exit(EXIT_RUNG_FAILED);
}

double runner_call(runner *self, bool timed) {
    double seconds = 0;
    finish_or_give_up(self);
    enter_rung(self);
    if (timed)
        seconds = self->stage->device->measure(&self->timing);
    else
        invoke(self);
    const rungs_rung *rung = self->entry->rung;
    if (rung->translate && rung->flags & RUNGS_BASELINE && self->returned == RUNGS_OK)
        self->returned = rung->translate(&self->call);
    finish_or_give_up(self);
    leave_rung(self);
    if (self->returned == RUNGS_OUT_OF_MEMORY)
        set_verdict(self->result, VERDICT_SKIPPED, "its own allocation failed, with %s free",
                    format_bytes(self->stage->device->free_bytes()).chars);
    else if (self->returned != RUNGS_OK)
        set_verdict(self->result, VERDICT_WRONG, "returned an error: %s",
                    rungs_status_text(self->returned));
    return seconds;
}

bool runner_judge(runner *self) {
    const stage *on = self->stage;
    bool narrow_carry = self->entry->rung->flags & RUNGS_NARROW_CARRY;
    failure fault;
    bool right = runner_is_pending(self) &&
                 guards_are_whole(on, self->job, self->call.scratch_bytes, &fault);
    if (right && !inputs_are_unchanged(on, self->job, &fault)) {
        self->result->fault = FAULT_CHANGED_INPUT;
        right = false;
    }
    right = right && (self->ceiling ? ceiling_work_was_done(self->ceiling, on, self->calls, &fault)
                                    : outputs_are_right(on, self->job, narrow_carry, &fault));
    finish_or_give_up(self);
    if (right)
        return true;
    if (runner_is_pending(self))
        set_verdict(self->result, VERDICT_WRONG, "%.390s", fault.message);
    stage_load(on, self->job);
    return false;
}
