#include "driver/grade/examine.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "driver/grade/race.h"
#include "driver/plugin/load.h"
#include "driver/process/child.h"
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

static mark_verdict verdict_of_process(confined run) {
    return run.end == CONFINED_TIMED_OUT ? MARK_TIMEOUT
           : WIFEXITED(run.wait_status)  ? MARK_EXITED
                                         : MARK_CRASHED;
}

/* A variant that the submission does not claim counts only if the exam asks for it. */
static bool counts_for(const sitting *self, const planned_case *planned) {
    const plan *set = self->paper->set;
    if (!set)
        return true;
    for (size_t i = 0; i < set->count; i++)
        if (same(set->cases[i].job.variant, planned->job.variant))
            return true;
    return rung_for(planned->job.problem, self->rung->name, planned->job.variant);
}

static bool mark_case(void *context, const planned_case *planned, const case_report *report,
                      failure *why) {
    sitting *self = context;
    if (counts_for(self, planned) && record_case(self->found, self->rung->name, planned, report))
        self->found->cases_passed++;
    /* Every further hang would cost a whole time limit. */
    for (size_t i = 0; i < planned->count; i++)
        self->gave_up |= report->outcomes[i].status == VERDICT_TIMEOUT;
    return !self->gave_up || fail(why, "it hangs");
}

/* Each sweep starts a new worker, so nothing that the rung remembers carries over. */
static void sit(sitting *self, const plan *cases) {
    sweep settings = {.plan = cases,
                      .timeout = self->paper->call_seconds,
                      .quiet = true,
                      .context = self,
                      .on_case = mark_case};
    if (cases->count && !self->gave_up && sweep_run(&settings) != EXIT_WELL)
        record_failure(self->found, MARK_CRASHED, "its process failed after the last call");
}

static bool plan_checks(const sitting *self, plan *plans, failure *why) {
    const exam *paper = self->paper;
    bool ok = true;
    for (size_t i = 0; ok && i < paper->line_count; i++)
        ok = plan_make(&(plan_request){&paper->lines[i], paper->preset, self->rung->name,
                                       .every_knob_value = paper->set != NULL},
                       &plans[i], why);
    return ok && (!paper->timed || plan_heat(paper->timed, self->rung->name, false, FRESH_ROUNDS,
                                             &plans[paper->line_count], why));
}

static void check_all(sitting *self) {
    size_t count = self->paper->line_count + 1;
    plan *plans = must_calloc(count, sizeof *plans);
    failure why;
    bool planned = plan_checks(self, plans, &why);
    if (!planned)
        record_failure(self->found, MARK_INVALID, why.message);
    for (size_t i = 0; planned && i < count; i++)
        for (size_t j = 0; j < plans[i].count; j++)
            self->found->cases += counts_for(self, &plans[i].cases[j]);
    for (size_t i = 0; i < count; i++) {
        if (planned)
            sit(self, &plans[i]);
        plan_free(&plans[i]);
    }
    free(plans);
}

/* Where the exam names its rung, the submission may have others beside it. */
static bool find_ordinary_rung(sitting *self, size_t first, failure *why) {
    const exam *paper = self->paper;
    for (size_t i = first; i < registered_rung_count(); i++) {
        const rungs_rung *rung = registered_rung(i);
        if (paper->rung && (!same(rung->name, paper->rung) || !same(rung->problem, paper->problem)))
            continue;
        if (!self->rung) {
            self->rung = rung;
            self->found->rung_place = i - first;
            snprintf(self->found->rung, sizeof self->found->rung, "%s", rung->name);
        }
        if (!same(rung->problem, paper->problem))
            return fail(why, "its rung is for %s, not %s", rung->problem, paper->problem);
        if (!same(rung->name, self->rung->name))
            return fail(why, "it has more than one rung: %s and %s", self->rung->name, rung->name);
        if (rung->flags & RUNGS_BASELINE || same(rung->name, QUOTED_BASELINE))
            return fail(why, "a submission cannot be a baseline");
    }
    if (!self->rung)
        return fail(why, "it lacks %s", paper->rung ? paper->rung : "a rung");
    if (paper->side && !starts_with(self->rung->name, paper->side))
        return fail(why, "its rung is %s, and its name must start with %s", self->rung->name,
                    paper->side);
    return strlen(self->rung->name) < sizeof self->found->rung || fail(why, "its name is too long");
}

static void time_alone(const sitting *self) {
    heat alone = *self->paper->timed;
    alone.rivals = side_of(self->rung) == SIDE_GPU ? "gpu/ceiling," QUOTED_BASELINE : "cpu/ceiling";
    run_race(&alone, &(entrant){self->rung, self->found}, 1);
}

static void take_exam(void *context) {
    sitting *self = context;
    size_t first = registered_rung_count();
    text machine = {0};
    failure why;
    if (!load_built_plugin(self->built, &why) || !find_ordinary_rung(self, first, &why))
        record_failure(self->found, MARK_INVALID, why.message);
    else if (!self->paper->has_run && !probe_side(side_of(self->rung), &machine, &why))
        record_failure(self->found, MARK_NOT_RUN, why.message);
    else
        check_all(self);
    if (self->paper->set && self->found->verdict == MARK_PASSED)
        time_alone(self);
    text_free(&machine);
}

void record_ending(mark *found, confined run, double time_limit) {
    failure why;
    if (run.end == CONFINED_TIMED_OUT)
        describe_failure(&why, "its cases took more than %g s (see --time-limit)", time_limit);
    else
        describe_failure(&why, "its process %s", describe_ending(run.wait_status).chars);
    if (run.end != CONFINED_RETURNED)
        record_failure(found, verdict_of_process(run), why.message);
}

void examine_built(const exam *paper, const built_plugin *built, mark *found, text *printed) {
    failure why;
    confined run = {CONFINED_RETURNED};
    if (!paper->has_run)
        run = rehearse_loading(built, paper->call_seconds, &why);
    if (run.end == CONFINED_RETURNED) {
        sitting self = {paper, built, must_share(sizeof *found)};
        run = confine(take_exam, &self, paper->time_limit, printed);
        *found = *self.found;
        munmap(self.found, sizeof *found);
        record_ending(found, run, paper->time_limit);
    } else {
        record_failure(found, verdict_of_process(run), why.message);
    }
    found->built = true;
}

/* Indented lines quote the source, which may have the same words. */
static bool is_error(const char *line) {
    return *line != ' ' && (strstr(line, "error:") || strstr(line, "error #"));
}

void record_build_failure(mark *found, const built_plugin *built, const failure *why) {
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
        examine_built(paper, &built, found, NULL);
    else
        record_build_failure(found, &built, why);
    bool ok = !built.setup_at_fault;
    built_plugin_free(&built);
    return ok;
}
