#include "driver/plan/crossing.h"

#include <search.h>
#include <stdlib.h>

#include "datasets/file_parameter.h"
#include "driver/plan/validate.h"
#include "driver/sweep/machine.h"
#include "driver/variants/headers.h"
#include "driver/variants/variants.h"
#include "model/backend.h"
#include "model/knob.h"
#include "results/facts.h"
#include "support/alloc.h"
#include "support/files.h"

bool leave_out(crossing *state) {
    if (!state->left_out.message[0])
        state->left_out = *state->why;
    return true;
}

const char *keep_dataset_name(plan *made, const char *data) {
    strings_add_once(&made->datasets, data);
    return made->datasets.items[strings_find(&made->datasets, data)];
}

bool give_parameter(bench_case *job, const parameter *declared, const char *value, failure *why) {
    if (declared->header && names_header(value))
        return attach_header(job, declared, value, why);
    if (strlen(value) >= sizeof job->parameters[0] && path_exists(value)) {
        value = shorten_parameter_path(value, why);
        if (!value)
            return false;
    }
    if (!*value || strlen(value) >= sizeof job->parameters[0])
        return fail(why, "--%s: '%s' is empty or too long", declared->name, value);
    rungs_set_parameter(job, declared->name, "%s", value);
    return true;
}

void fit_to_header(const selection *chosen, bench_case *job) {
    if (job->variant_facts && !argument(chosen->given, "type"))
        rungs_set_parameter(job, "type", "%s", "");
    if (job->variant_facts && !argument(chosen->given, "data"))
        job->data = "uniform";
}

typedef struct known_case {
    size_t index;
    char description[];
} known_case;

static int by_description(const void *a, const void *b) {
    return strcmp(((const known_case *)a)->description, ((const known_case *)b)->description);
}

static known_case *describe_for_search(const planned_case *fresh, size_t index) {
    text description = {0};
    describe_planned_case(fresh, &description);
    known_case *key = must_calloc(1, sizeof *key + description.length + 1);
    key->index = index;
    memcpy(key->description, description.chars, description.length);
    text_free(&description);
    return key;
}

static bool scout(crossing *state, const bench_case *job) {
    if (variant_has_recipes(job->variant))
        want_chosen_variants(job, state->request, &state->chosen);
    return ++state->scouted <= MOST_CASES ||
           fail(state->why,
                "these options make more than %d cases, which is the most for one command",
                MOST_CASES);
}

bool add_case(crossing *state, planned_case *fresh) {
    if (state->scouting)
        return scout(state, &fresh->job);
    plan *made = state->made;
    known_case *key = describe_for_search(fresh, made->count);
    known_case **found = tfind(key, &state->known, by_description);
    bool ok = add_contenders(found ? &made->cases[(*found)->index] : fresh, state->request,
                             &state->chosen, state->why);
    if (fresh->count)
        APPEND(made->cases, made->count, *fresh);
    if (!fresh->count || !tsearch(key, &state->known, by_description))
        free(key);
    return ok;
}

static bool has_knob(const plan *made, const char *name) {
    for (const planned_case *one = made->cases; one < made->cases + made->count; one++)
        for (const contender *entry = one->contenders; entry < one->contenders + one->count;
             entry++)
            for (int i = 0; i < knob_count(entry->rung); i++)
                if (same(entry->rung->knobs[i].name, name))
                    return true;
    return false;
}

/* Not an error, so that the same script runs on a build without CUDA. */
static void point_out_idle_knobs(const arguments *given, const plan *made) {
    strings names = knob_names();
    for (size_t i = 0; i < names.count; i++)
        if (argument(given, names.items[i]) && !has_knob(made, names.items[i]))
            complain("--%s changes nothing: none of the chosen rungs has that knob",
                     names.items[i]);
    strings_free(&names);
}

static bool explain_omissions(const crossing *state) {
    const arguments *given = state->request->given;
    const char *reason = state->left_out.message, *rungs = argument(given, "rung");
    if (state->made->count) {
        if (*reason && (argument(given, "type") || argument(given, "data")))
            complain("some combinations are left out: %s", reason);
        point_out_idle_knobs(given, state->made);
        return true;
    }
    if (rungs && state->made->lacks_gpu_rungs)
        return fail(state->why, "there are no GPU rungs: this build has no CUDA");
    if (!*reason && rungs && argument(given, "preset"))
        return fail(state->why,
                    "no rung is left: --rung narrows those of --preset %s, which lacks %s",
                    argument(given, "preset"), rungs);
    return fail(state->why, "%s", *reason ? reason : "no rung takes part in the chosen cases");
}

static bool build_variants(const plan_request *request, failure *why) {
    text machine = {0};
    failure no_gpu;
    bool asks = gpu_variants_are_wanted() && !request->for_any_machine;
    bool usable = asks && probe_side(SIDE_GPU, &machine, &no_gpu);
    char *card = usable ? value_of_key(&machine, "gpu_arch") : NULL;
    bool ok =
        build_wanted_variants((gpu_choice){asks && !usable ? no_gpu.message : NULL, card}, why);
    free(card);
    text_free(&machine);
    return ok;
}

static bool go_through(crossing *state, const problems *chosen) {
    bool ok = true, is_survey = state->request->preset == PRESET_SURVEY;
    for (size_t i = 0; ok && i < chosen->count; i++)
        ok = (is_survey ? survey_problem : cross_problem)(state, chosen->items[i]);
    return ok;
}

bool plan_make(const plan_request *request, plan *made, failure *why) {
    *made = (plan){0};
    problems chosen = {0};
    crossing state = {request, made, .scouting = true, .why = why};
    const char *rungs = argument(request->given, "rung");
    rungs = rungs ? rungs : request->usual_rungs;
    made->lacks_gpu_rungs = !backends[SIDE_GPU] && (!rungs || strstr(rungs, "gpu/"));
    bool ok = problems_named(request->given, &chosen, why) &&
              selection_is_valid(request->given, &chosen, why);
    ok = ok && (request->preset == PRESET_SURVEY || !argument(request->given, "cases") ||
                fail(why, "--cases is for --preset survey"));
    ok = ok && go_through(&state, &chosen) && build_variants(request, why);
    state.scouting = false;
    ok = ok && go_through(&state, &chosen);
    tdestroy(state.known, free);
    free(chosen.items);
    return ok && explain_omissions(&state);
}
