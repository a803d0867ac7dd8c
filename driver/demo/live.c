/* Cuts one case into a case for each rung, ceilings first, and shows each as it finishes. */
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "driver/demo/demo.h"
#include "driver/demo/excerpt.h"
#include "driver/output/rows.h"
#include "driver/plan/contenders.h"
#include "driver/process/confine.h"
#include "driver/profile/count.h"
#include "driver/sweep/machine.h"
#include "results/facts.h"
#include "support/alloc.h"
#include "support/files.h"

typedef struct live {
    show *shown;
    ladder rungs;
    plan steps; /* its contenders belong to the whole plan */
    text machine;
    excerpt *latest; /* written by the worker */
    const planned_case *whole;
    counters *counted; /* for each of its contenders */
    bool stopped;
} live;

static const rungs_rung *rung_of(const planned_case *step) {
    return step->contenders[0].rung;
}

static bool is_ceiling(const planned_case *step) {
    return rung_of(step)->flags & RUNGS_CEILING;
}

static rung_card card_of_step(const live *self, const planned_case *step) {
    return card_of_entry(&self->rungs.entries[step->contenders[0].ladder_place]);
}

static void add_steps(plan *steps, const planned_case *whole, side which, bool ceilings) {
    for (size_t first = 0, end; first < whole->count; first = end) {
        planned_case step = *whole;
        step.contenders += first;
        for (end = first; end < whole->count && whole->contenders[end].rung == rung_of(&step);)
            end++;
        step.count = end - first;
        if (side_of(rung_of(&step)) == which && is_ceiling(&step) == ceilings)
            APPEND(steps->cases, steps->count, step);
    }
}

/* Its ceiling, whatever --rung says, and then its rungs; nothing if no rung was chosen. */
static void add_side(plan *steps, const planned_case *whole, const planned_case *ceilings,
                     side which) {
    size_t before = steps->count;
    add_steps(steps, ceilings, which, true);
    size_t with_ceiling = steps->count;
    add_steps(steps, whole, which, false);
    if (steps->count == with_ceiling)
        steps->count = before;
}

static void announce(live *self, const planned_case *step) {
    if (is_ceiling(step)) {
        show_status(&self->shown->out, "  measuring the ceiling ...");
        return;
    }
    /* The sweep is waiting for this signal, and stops at it. */
    if (!show_goes_on(self->shown)) {
        self->stopped = true;
        raise(SIGINT);
        return;
    }
    rung_card card = card_of_step(self, step);
    text own_source = {0};
    failure unused;
    if (self->shown->with_source && !*card.source &&
        read_file(card.source_path, &own_source, &unused))
        card.source = text_string(&own_source);
    show_card(self->shown, &card);
    text_free(&own_source);
}

static bool keep_excerpt(void *context, const bench_case *job, failure *why) {
    (void)why;
    const live *self = context;
    *self->latest = excerpt_of(job);
    return true;
}

/* A failure at any setting, else the fastest. */
static const row *telling_row(const rows *all) {
    const row *chosen = all->items;
    for (const row *one = all->items; one < all->items + all->count; one++) {
        if (verdict_is_failure(one->result->status))
            return one;
        if (one->giga_rate > chosen->giga_rate)
            chosen = one;
    }
    return chosen;
}

static bool show_step(void *context, const planned_case *step, const case_report *report,
                      failure *why) {
    (void)why;
    live *self = context;
    if (step == self->steps.cases && report->note[0]) {
        show_status(&self->shown->out, "");
        print_prose(&self->shown->out, INK_PLAIN, "", 0, report->note);
    }
    rows all = rows_of(step, report);
    const row *one = telling_row(&all);
    text knobs = {0};
    describe_knobs(one->entry, &knobs);
    rung_result result = {verdict_name(one->result->status),
                          one->result->detail,
                          text_string(&knobs),
                          self->latest->lines,
                          one->times.median,
                          one->giga_rate};
    if (is_ceiling(step)) {
        side which = side_of(rung_of(step));
        char *hardware = value_of_key(&self->machine, which == SIDE_GPU ? "gpu" : "cpu");
        show_side(self->shown, which, hardware, &result);
        free(hardware);
    } else {
        rung_card card = card_of_step(self, step);
        result.counted = &self->counted[one->entry - self->whole->contenders];
        show_result(self->shown, &card, &result);
    }
    text_free(&knobs);
    free(all.items);
    if (step + 1 < self->steps.cases + self->steps.count)
        announce(self, step + 1);
    return true;
}

static int climb(live *self, double timeout) {
    text title = {0};
    describe_case(&self->steps.cases[0].job, &title);
    show_title(self->shown, title.chars + strlen(self->shown->task->name) + 1);
    text_free(&title);
    /* A rung that fails here fails again on its card, which says how. */
    show_status(&self->shown->out, "  reading the counters ...");
    self->counted = must_calloc(self->whole->count, sizeof *self->counted);
    int status = count_case(self->whole, timeout, self->counted);
    show_status(&self->shown->out, status < EXIT_BAD_INPUT ? "  measuring the ceiling ..." : "");
    if (status >= EXIT_BAD_INPUT)
        return status;
    sweep settings = {.plan = &self->steps,
                      .timed = true,
                      .timeout = timeout,
                      .quiet = true,
                      .context = self,
                      .on_case = show_step,
                      .on_answer = keep_excerpt};
    status = sweep_run(&settings);
    show_status(&self->shown->out, "");
    if (self->stopped)
        return self->shown->any_failed ? EXIT_RUNG_FAILED : EXIT_WELL;
    if (status < EXIT_BAD_INPUT && show_goes_on(self->shown))
        show_summary(self->shown);
    return status;
}

static bool plan_ceilings(const planned_case *whole, plan *made, failure *why) {
    const arguments nothing = {0};
    planned_case ceilings = {whole->job, whole->trial};
    plan_request request = {&nothing, .usual_rungs = "*/ceiling"};
    bool ok = add_contenders(&ceilings, &request, &(selection){&nothing, &nothing}, why);
    APPEND(made->cases, made->count, ceilings);
    return ok;
}

int climb_live(show *self, const arguments *given) {
    plan whole = {0}, ceilings = {0};
    live state = {self, ladder_of(self->task), .latest = must_share(sizeof(excerpt))};
    double timeout;
    failure why;
    bool ok = read_timeout(given, &timeout, &why) &&
              plan_make(&(plan_request){given, PRESET_DEMO}, &whole, &why) &&
              (whole.count == 1 ||
               fail(&why, "a demo climbs one case, and these options make %zu", whole.count)) &&
              plan_ceilings(whole.cases, &ceilings, &why);
    if (ok) {
        state.whole = whole.cases;
        add_side(&state.steps, whole.cases, ceilings.cases, SIDE_CPU);
        if (probe_machine(&whole, &state.machine))
            add_side(&state.steps, whole.cases, ceilings.cases, SIDE_GPU);
        else if (!argument(given, "rung"))
            complain("to see them as recorded: rungs demo %s --replay", self->task->name);
        ok = state.steps.count || fail(&why, "none of the chosen rungs can be shown here");
    }
    int status = ok ? climb(&state, timeout) : reject(&why);
    munmap(state.latest, sizeof(excerpt));
    text_free(&state.machine);
    free(state.counted);
    free(state.steps.cases);
    free(state.rungs.entries);
    plan_free(&ceilings);
    plan_free(&whole);
    return status;
}
