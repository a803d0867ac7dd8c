#include "driver/grade/race.h"

#include <stdio.h>
#include <stdlib.h>

#include "driver/output/rows.h"
#include "driver/plan/contenders.h"
#include "driver/plugin/adapters.h"
#include "results/cells.h"
#include "support/alloc.h"

enum { MOST_ROUNDS = 8 };

typedef struct race {
    const heat *timed;
    const entrant *entrants;
    size_t count;
    strings names;    /* of the entrants, and then of the rivals */
    figures *samples; /* for each name, from every round */
} race;

bool plan_heat(const heat *timed, const char *rungs, bool end_to_end, uint64_t rounds, plan *made,
               failure *why) {
    arguments forced = {0};
    if (end_to_end) {
        strings_add(&forced.names, "scope");
        strings_add(&forced.values, "end-to-end");
    }
    planned_case fresh = {timed->planned->job, {timed->planned->trial.shifted, rounds}};
    plan_request request = {&forced, .usual_rungs = rungs};
    bool ok = add_contenders(&fresh, &request, &(selection){&forced, timed->settings}, why);
    APPEND(made->cases, made->count, fresh);
    arguments_free(&forced);
    return ok;
}

static void pool_row(race *self, const row *one, uint64_t work) {
    const char *name = one->entry->rung->name;
    if (self->names.count < self->count + MOST_RIVALS)
        strings_add_once(&self->names, name);
    long place = strings_find(&self->names, name);
    for (int i = 0; place >= 0 && i < one->result->sample_count; i++)
        APPEND(self->samples[place].items, self->samples[place].count, one->result->samples[i]);
    if (place < 0 || (size_t)place >= self->count)
        return;
    speed *found = &self->entrants[place].found->timed;
    found->work = work;
    found->end_to_end = one->entry->end_to_end;
    found->suspect = one->suspect;
    snprintf(found->remark, sizeof found->remark, "%s", one->remark);
}

static void settle_speed(const race *self, size_t place) {
    speed *found = &self->entrants[place].found->timed;
    const figures *samples = self->samples;
    found->samples = samples[place].count;
    found->seconds = estimate_median(samples[place].items, samples[place].count);
    found->rival_count = self->names.count - self->count;
    for (size_t i = self->count; i < self->names.count; i++) {
        rival *other = &found->rivals[i - self->count];
        snprintf(other->rung, sizeof other->rung, "%s", self->names.items[i]);
        other->seconds = estimate_median(samples[i].items, samples[i].count);
    }
}

static bool pool_round(void *context, const planned_case *planned, const case_report *report,
                       failure *why) {
    (void)why;
    race *self = context;
    rows all = rows_of(planned, report);
    for (const row *one = all.items; one < all.items + all.count; one++)
        if (one->times.median > 0 &&
            one->times.median == best_seconds(&all, one, one->entry->rung->name))
            pool_row(self, one, report->work);
    free(all.items);
    for (size_t i = 0; i < self->count; i++) {
        mark *found = self->entrants[i].found;
        if (found->verdict == MARK_PASSED &&
            record_case(found, self->names.items[i], planned, report) && self->samples[i].count)
            settle_speed(self, i);
    }
    return true;
}

/* Each round has a new worker and new buffers, so that no lucky placement lasts. */
static int run_round(race *self, bool with_ladder) {
    const heat *timed = self->timed;
    text rungs = {0};
    bool end_to_end = false;
    for (size_t i = 0; i < self->count; i++) {
        end_to_end |= adapter_of(self->entrants[i].rung)->end_to_end;
        if (self->entrants[i].found->verdict == MARK_PASSED)
            text_add_item(&rungs, ",", self->names.items[i]);
    }
    text_add_item(&rungs, ",", timed->rivals);
    if (with_ladder && timed->ladder)
        text_add_item(&rungs, ",", timed->ladder);
    plan cases = {0};
    sweep settings = {.plan = &cases,
                      .timed = true,
                      .timeout = timed->call_seconds,
                      .quiet = true,
                      .distrusts_plugins = true,
                      .context = self,
                      .on_case = pool_round};
    failure why;
    int status = plan_heat(timed, rungs.chars, end_to_end, 1, &cases, &why) ? sweep_run(&settings)
                                                                            : reject(&why);
    plan_free(&cases);
    text_free(&rungs);
    return status;
}

static bool anyone_is_unsure(const race *self) {
    for (size_t i = 0; i < self->count; i++)
        for (size_t j = 0; j < self->timed->goal_count; j++)
            if (reach_of(self->entrants[i].found, self->timed->goals[j]) == REACH_UNSURE)
                return true;
    return false;
}

void run_race(const heat *timed, const entrant *entrants, size_t count) {
    race self = {timed, entrants, count,
                 .samples = must_calloc(count + MOST_RIVALS, sizeof(figures))};
    for (size_t i = 0; i < count; i++)
        strings_add(&self.names, entrants[i].rung->name);
    int status = run_round(&self, true);
    double began = seconds_now();
    for (int round = 1; round < MOST_ROUNDS && status < EXIT_BAD_INPUT && anyone_is_unsure(&self) &&
                        seconds_now() - began < timed->resample_seconds;
         round++)
        status = run_round(&self, false);
    for (size_t i = 0; i < count; i++)
        if (!entrants[i].found->timed.samples)
            record_failure(entrants[i].found, MARK_CRASHED,
                           "its process failed while it was timed");
    for (size_t i = 0; i < self.names.count; i++)
        free(self.samples[i].items);
    free(self.samples);
    strings_free(&self.names);
}
