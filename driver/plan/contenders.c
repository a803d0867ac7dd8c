#include "driver/plan/contenders.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "driver/variants/variants.h"
#include "model/backend.h"
#include "model/knob.h"
#include "support/alloc.h"

bool rung_is_listed(const char *patterns, const char *name) {
    strings globs = strings_split(patterns, ',');
    bool only_negations = true, included = false, excluded = false;
    for (size_t i = 0; i < globs.count; i++) {
        bool negated = globs.items[i][0] == '!';
        bool matches = fnmatch(globs.items[i] + negated, name, 0) == 0;
        only_negations &= negated;
        included |= matches && !negated;
        excluded |= matches && negated;
    }
    strings_free(&globs);
    return (included || only_negations) && !excluded;
}

static int compare_knobs(const contender *a, const contender *b, bool raced) {
    for (int i = 0; i < RUNGS_MAX_KNOBS; i++)
        if ((a->raced_knobs >> i & 1) == raced && a->knobs[i] != b->knobs[i])
            return a->knobs[i] < b->knobs[i] ? -1 : 1;
    return 0;
}

static int by_row_order(const void *left, const void *right) {
    const contender *a = left, *b = right;
    long differences[] = {a->end_to_end - b->end_to_end,
                          b->cold - a->cold,
                          (long)a->ladder_place - (long)b->ladder_place,
                          (long)a->raced_knobs - (long)b->raced_knobs,
                          compare_knobs(a, b, false),
                          compare_knobs(a, b, true)};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

static void add_once(planned_case *planned, contender entry, const text *skip) {
    for (size_t i = 0; i < planned->count; i++)
        if (by_row_order(&planned->contenders[i], &entry) == 0)
            return;
    entry.skip = skip->length ? must_strdup(skip->chars) : NULL;
    APPEND(planned->contenders, planned->count, entry);
}

static const char *wanted_values(const plan_request *request, const selection *chosen,
                                 const rungs_knob *knob) {
    const char *otherwise = knob->usual;
    /* Odd counts, and more threads than cores, find faults that powers of two do not. */
    if (request->every_knob_value && !selected_flag(chosen, "usual-knobs"))
        otherwise = knob_is_span(knob) ? "all,3,7" : "all";
    else if (flag_given(chosen->given, "tune"))
        otherwise = "all";
    return selected(chosen, knob->name, otherwise);
}

/* Fills `values` for one knob. Where the rung offers none of those wanted, says so in `skip`. */
static bool knob_is_raced(const plan_request *request, const selection *chosen,
                          const rungs_knob *knob, counts *values, text *skip) {
    const char *wanted = wanted_values(request, chosen, knob);
    strings items = strings_split(wanted, ',');
    for (size_t i = 0; i < items.count; i++)
        add_knob_values(knob, items.items[i], backends[SIDE_CPU]->cores(), values);
    bool raced = strings_find(&items, "best") >= 0 || flag_given(chosen->given, "tune");
    strings_free(&items);
    if (values->count)
        return raced && !request->every_knob_value;
    if (argument(chosen->given, knob->name) && !skip->length)
        text_addf(skip, "offers --%s %s", knob->name, knob->values);
    add_knob_values(knob, knob->usual, backends[SIDE_CPU]->cores(), values);
    values->count = 1;
    return false;
}

static void add_settings(planned_case *planned, const plan_request *request,
                         const selection *chosen, const char *source, contender entry) {
    const problem *task = planned->job.problem;
    const rungs_rung *compiled = rung_for(task, entry.rung->name, planned->job.variant);
    text skip = {0};
    if (compiled) {
        entry.rung = compiled;
    } else if (why_variant_is_missing(source, planned->job.variant)) {
        text_add(&skip, why_variant_is_missing(source, planned->job.variant));
    } else {
        text_add(&skip, "covers only ");
        describe_variants(task, entry.rung->name, &skip);
    }
    counts values[RUNGS_MAX_KNOBS] = {0};
    size_t settings = 1;
    int knobs = knob_count(entry.rung);
    for (int i = 0; i < knobs; i++) {
        if (knob_is_raced(request, chosen, &entry.rung->knobs[i], &values[i], &skip))
            entry.raced_knobs |= 1U << i;
        settings *= values[i].count;
    }
    for (size_t setting = 0; setting < (skip.length ? 1 : settings); setting++) {
        size_t rest = setting;
        for (int i = 0; i < knobs; rest /= values[i++].count)
            entry.knobs[i] = (int)values[i].items[rest % values[i].count];
        add_once(planned, entry, &skip);
    }
    for (int i = 0; i < knobs; i++)
        free(values[i].items);
    text_free(&skip);
}

static bool takes_part(const rungs_rung *rung, const trial *harder, bool timed) {
    if (harder->in_place && !(rung->flags & RUNGS_IN_PLACE))
        return false;
    if (harder->same_bits && !(rung->flags & RUNGS_REPEATABLE))
        return false;
    return !(rung->flags & RUNGS_CEILING) ||
           (harder->rounds == 1 && (timed || is_aligned(&harder->shifted)));
}

static bool is_chosen(const plan_request *request, const selection *chosen,
                      const ladder_entry *entry) {
    const char *given = argument(chosen->given, "rung"), *preset = argument(chosen->line, "rung");
    const char *name = entry->rung->name;
    given = given ? given : request->usual_rungs;
    /* A preset cannot know a plugin's name, and must not leave it out. */
    return (!given || rung_is_listed(given, name)) &&
           (!preset || entry->origin || rung_is_listed(preset, name));
}

static contender stand_in_for(const bench_case *job) {
    contender first = {first_rung(job->problem, job->variant)};
    for (int i = 0; first.rung && i < knob_count(first.rung); i++) {
        const rungs_knob *knob = &first.rung->knobs[i];
        counts usual = {0};
        add_knob_values(knob, knob->usual, backends[SIDE_CPU]->cores(), &usual);
        first.knobs[i] = (int)usual.items[0];
        free(usual.items);
    }
    return first;
}

void want_chosen_variants(const bench_case *job, const plan_request *request,
                          const selection *chosen) {
    ladder rungs = ladder_of(job->problem);
    for (const ladder_entry *entry = rungs.entries; entry < rungs.entries + rungs.count; entry++)
        if (is_chosen(request, chosen, entry) &&
            !rung_for(job->problem, entry->rung->name, job->variant))
            want_variant(entry, job->variant);
    free(rungs.entries);
}

bool add_contenders(planned_case *planned, const plan_request *request, const selection *chosen,
                    failure *why) {
    strings caches = {0}, scopes = {0};
    bool ok =
        split_choices("cache", selected(chosen, "cache", "cold"), "cold,warm", &caches, why) &&
        split_choices("scope", selected(chosen, "scope", "kernel"), "kernel,end-to-end", &scopes,
                      why);
    const problem *task = planned->job.problem;
    if (!task->solve)
        planned->stand_in = stand_in_for(&planned->job);
    ladder rungs = ladder_of(task);
    for (size_t i = 0; ok && i < rungs.count; i++) {
        if (!is_chosen(request, chosen, &rungs.entries[i]) ||
            !takes_part(rungs.entries[i].rung, &planned->trial, !request->every_knob_value))
            continue;
        for (size_t j = 0; j < caches.count * scopes.count; j++)
            add_settings(planned, request, chosen, rungs.entries[i].source,
                         (contender){.rung = rungs.entries[i].rung,
                                     .cold = same(caches.items[j % caches.count], "cold"),
                                     .end_to_end = !same(scopes.items[j / caches.count], "kernel"),
                                     .guest = rungs.entries[i].origin != origin_of_problem(task),
                                     .ladder_place = i});
    }
    if (planned->count)
        qsort(planned->contenders, planned->count, sizeof *planned->contenders, by_row_order);
    free(rungs.entries);
    strings_free(&caches);
    strings_free(&scopes);
    return ok;
}
