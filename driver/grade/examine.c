#include "driver/grade/examine.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "driver/output/rows.h"
#include "driver/plan/contenders.h"
#include "driver/plugin/load.h"
#include "driver/sweep/child.h"
#include "driver/sweep/machine.h"
#include "support/alloc.h"

/* Calls of the timed case on changing data, which a remembered answer cannot survive. */
enum { FRESH_ROUNDS = 4 };

/* The state of the submission's own process. */
typedef struct sitting {
    const exam *paper;
    const built_plugin *built;
    mark *found;
    const rungs_rung *rung;
    bool gave_up;
} sitting;

/* The first failure stands, except that proof of caching explains an earlier wrong answer. */
static void record_failure(mark *found, mark_verdict kind, const char *reason) {
    if (found->verdict != MARK_PASSED && !(kind == MARK_CACHED && found->verdict == MARK_WRONG))
        return;
    found->verdict = kind;
    describe_failure(&found->first_failure, "%s", reason);
}

static mark_verdict verdict_of_outcome(const outcome *result) {
    if (result->status == VERDICT_TIMEOUT)
        return MARK_TIMEOUT;
    if (result->status == VERDICT_CRASHED)
        return result->fault == FAULT_EXITED ? MARK_EXITED : MARK_CRASHED;
    if (result->status != VERDICT_WRONG)
        return MARK_REFUSED;
    return result->fault == FAULT_STALE           ? MARK_CACHED
           : result->fault == FAULT_CHANGED_INPUT ? MARK_CHANGED_INPUT
                                                  : MARK_WRONG;
}

static mark_verdict verdict_of_process(confined run) {
    return run.end == CONFINED_TIMED_OUT ? MARK_TIMEOUT
           : WIFEXITED(run.wait_status)  ? MARK_EXITED
                                         : MARK_CRASHED;
}

/* A variant that the submission does not claim counts only if the exam asks for it. */
static bool counts_for(const sitting *self, const planned_case *planned) {
    const plan *set = self->paper->set;
    for (size_t i = 0; i < set->count; i++)
        if (same(set->cases[i].job.variant, planned->job.variant))
            return true;
    return rung_for(planned->job.problem, self->rung->name, planned->job.variant);
}

static bool passes(sitting *self, const planned_case *planned, const case_report *report) {
    for (size_t i = 0; i < planned->count; i++) {
        const contender *entry = &planned->contenders[i];
        const outcome *result = &report->outcomes[i];
        if (!same(entry->rung->name, self->rung->name) || result->status == VERDICT_OK ||
            result->status == VERDICT_OUTRUN)
            continue;
        text reason = {0};
        describe_planned_case(planned, &reason);
        text_add(&reason, entry->rung->knobs[0].name ? " " : "");
        describe_knobs(entry, &reason);
        text_addf(&reason, ": %s", result->detail);
        record_failure(self->found, verdict_of_outcome(result), reason.chars);
        text_free(&reason);
        return false;
    }
    return true;
}

static void record_figures(mark *found, const planned_case *planned, const case_report *report) {
    rows all = rows_of(planned, report);
    for (const row *one = all.items; one < all.items + all.count; one++)
        if (same(one->entry->rung->name, found->rung) && one->times.median > 0) {
            found->seconds = one->times.median;
            found->giga_rate = one->giga_rate;
            found->of_ceiling = one->of_ceiling;
            found->suspect = one->suspect;
            snprintf(found->remark, sizeof found->remark, "%s", one->remark);
            found->vs_cub = best_seconds(&all, one, QUOTED_BASELINE) / one->times.median;
        }
    free(all.items);
}

static bool mark_case(void *context, const planned_case *planned, const case_report *report,
                      failure *why) {
    sitting *self = context;
    if (counts_for(self, planned) && passes(self, planned, report))
        self->found->cases_passed++;
    /* Every further hang would cost a whole time limit. */
    for (size_t i = 0; i < planned->count; i++)
        self->gave_up |= report->outcomes[i].status == VERDICT_TIMEOUT;
    return !self->gave_up || fail(why, "it hangs");
}

static bool mark_timed_case(void *context, const planned_case *planned, const case_report *report,
                            failure *why) {
    (void)why;
    sitting *self = context;
    if (passes(self, planned, report))
        record_figures(self->found, planned, report);
    return true;
}

/* Each sweep starts a new worker, so nothing that the rung remembers carries over. */
static void sit(sitting *self, const plan *cases, bool timed) {
    sweep settings = {.plan = cases,
                      .timed = timed,
                      .timeout = self->paper->call_seconds,
                      .quiet = true,
                      .distrusts_plugins = timed,
                      .context = self,
                      .on_case = timed ? mark_timed_case : mark_case};
    /* A timed sweep may fail through a rival, and ends as the untimed ones did. */
    if (!self->gave_up && sweep_run(&settings) != EXIT_WELL && (!timed || !self->found->seconds))
        record_failure(self->found, MARK_CRASHED, "its process failed after the last call");
}

/* The exam's timed case, for the rungs in a LIST. */
static bool plan_timed_case(const sitting *self, const char *rungs, uint64_t rounds, plan *made,
                            failure *why) {
    const arguments nothing = {0};
    planned_case timed = {self->paper->set->cases[0].job, {.rounds = rounds}};
    plan_request request = {&nothing, .usual_rungs = rungs};
    bool ok = add_contenders(&timed, &request, &(selection){&nothing, &nothing}, why);
    APPEND(made->cases, made->count, timed);
    return ok;
}

static bool plan_checks(const sitting *self, plan *made, failure *why) {
    const char *seed = argument(self->paper->given, "seed");
    arguments problem_only = {0};
    strings_add(&problem_only.operands, self->rung->problem);
    strings_add(&problem_only.names, "seed");
    strings_add(&problem_only.values, seed ? seed : "1");
    plan_request request = {&problem_only, self->paper->checks, self->rung->name, true};
    bool ok = plan_make(&request, made, why);
    arguments_free(&problem_only);
    return ok;
}

static bool is_one_ordinary_rung(sitting *self, size_t first, failure *why) {
    const char *wanted = self->paper->set->cases[0].job.problem->name;
    self->rung = registered_rung(first);
    snprintf(self->found->rung, sizeof self->found->rung, "%s", self->rung->name);
    for (size_t i = first; i < registered_rung_count(); i++) {
        const rungs_rung *rung = registered_rung(i);
        if (!same(rung->problem, wanted))
            return fail(why, "its rung is for %s, not %s", rung->problem, wanted);
        if (!same(rung->name, self->rung->name))
            return fail(why, "it has more than one rung: %s and %s", self->rung->name, rung->name);
        if (rung->flags & RUNGS_BASELINE || same(rung->name, QUOTED_BASELINE))
            return fail(why, "a submission cannot be a baseline");
    }
    return strlen(self->rung->name) < sizeof self->found->rung || fail(why, "its name is too long");
}

static void check_and_time(sitting *self) {
    plan checks = {0}, fresh = {0}, timed = {0};
    const char *name = self->rung->name;
    char *rivals = must_format("%s,%s", name,
                               side_of(self->rung) == SIDE_GPU ? "gpu/ceiling," QUOTED_BASELINE
                                                               : "cpu/ceiling");
    failure why;
    if (plan_checks(self, &checks, &why) &&
        plan_timed_case(self, name, FRESH_ROUNDS, &fresh, &why) &&
        plan_timed_case(self, rivals, 1, &timed, &why)) {
        self->found->cases = fresh.count;
        for (size_t i = 0; i < checks.count; i++)
            self->found->cases += counts_for(self, &checks.cases[i]);
        sit(self, &checks, false);
        sit(self, &fresh, false);
        if (self->found->verdict == MARK_PASSED)
            sit(self, &timed, true);
    } else {
        record_failure(self->found, MARK_INVALID, why.message);
    }
    plan_free(&checks);
    plan_free(&fresh);
    plan_free(&timed);
    free(rivals);
}

static void take_exam(void *context) {
    sitting *self = context;
    size_t first = registered_rung_count();
    text machine = {0};
    failure why;
    if (!load_built_plugin(self->built, &why) || !is_one_ordinary_rung(self, first, &why))
        record_failure(self->found, MARK_INVALID, why.message);
    else if (!probe_side(side_of(self->rung), &machine, &why))
        record_failure(self->found, MARK_NOT_RUN, why.message);
    else
        check_and_time(self);
    text_free(&machine);
}

static void run_built(const exam *paper, const built_plugin *built, mark *found) {
    failure why;
    confined run = rehearse_loading(built, paper->call_seconds, &why);
    if (run.end == CONFINED_RETURNED) {
        sitting self = {paper, built, must_share(sizeof *found)};
        run = confine(take_exam, &self, paper->time_limit, NULL);
        *found = *self.found;
        munmap(self.found, sizeof *found);
        if (run.end == CONFINED_TIMED_OUT)
            describe_failure(&why, "its cases took more than %g s (see --time-limit)",
                             paper->time_limit);
        else
            describe_failure(&why, "its process %s", describe_ending(run.wait_status).chars);
    }
    if (run.end != CONFINED_RETURNED)
        record_failure(found, verdict_of_process(run), why.message);
    found->built = true;
    if (found->verdict != MARK_PASSED)
        found->seconds = found->giga_rate = found->of_ceiling = found->vs_cub = 0;
}

/* Indented lines quote the source, which may have the same words. */
static bool is_error(const char *line) {
    return *line != ' ' && (strstr(line, "error:") || strstr(line, "error #"));
}

/* The compiler's first error, if it named one. */
static void record_build_failure(mark *found, const built_plugin *built, const failure *why) {
    strings lines = strings_split(text_string(&built->messages), '\n');
    size_t first = 0;
    while (first < lines.count && !is_error(lines.items[first]))
        first++;
    failure reason = *why;
    if (first < lines.count)
        describe_failure(&reason, "%s", lines.items[first]);
    /* An error that only the second build has makes no sense without being told so. */
    if (first < lines.count && built->libraries.count)
        describe_failure(&reason, "%s; %s", reason.message, why->message);
    record_failure(found, MARK_NOT_BUILT, reason.message);
    strings_free(&lines);
}

bool examine(const exam *paper, const char *path, mark *found, failure *why) {
    built_plugin built;
    *found = (mark){0};
    if (build_plugin(path, NULL, paper->time_limit, &built, why))
        run_built(paper, &built, found);
    else
        record_build_failure(found, &built, why);
    bool ok = !built.setup_at_fault;
    built_plugin_free(&built);
    return ok;
}
