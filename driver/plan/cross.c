/* Crosses each line of a preset, under the user's options, into the cases of a plan. */
#include <stdlib.h>

#include "driver/plan/contenders.h"
#include "driver/plan/dataset.h"
#include "driver/plan/validate.h"
#include "model/backend.h"
#include "model/knob.h"
#include "support/alloc.h"

/* Far beyond any memory, yet small enough that no count of bytes can overflow. */
static const uint64_t LARGEST_SIZE = UINT64_C(1) << 40;

typedef struct crossing {
    const plan_request *request;
    plan *made;
    selection chosen;
    bool line_may_clash; /* the user's parameters may not fit the rest of this line */
    failure left_out;    /* why the first combination that was dropped makes no sense */
    failure *why;
} crossing;

/* Drops a combination rather than failing, as long as others remain. */
static bool leave_out(crossing *state) {
    if (!state->left_out.message[0])
        state->left_out = *state->why;
    return true;
}

static bool same_case(const planned_case *a, const planned_case *b) {
    bool equal = a->job.problem == b->job.problem && a->job.n == b->job.n &&
                 same(a->job.data, b->job.data) && a->trial.offset == b->trial.offset &&
                 a->trial.rounds == b->trial.rounds && a->trial.in_place == b->trial.in_place &&
                 a->trial.same_bits == b->trial.same_bits;
    for (int i = 0; equal && i < MAX_PARAMETERS; i++)
        equal = same(a->job.parameters[i], b->job.parameters[i]);
    return equal;
}

static bool add_case(crossing *state, planned_case *fresh) {
    plan *made = state->made;
    for (size_t i = 0; i < made->count; i++)
        if (same_case(&made->cases[i], fresh))
            return add_contenders(&made->cases[i], state->request, &state->chosen, state->why);
    bool ok = add_contenders(fresh, state->request, &state->chosen, state->why);
    if (fresh->count)
        APPEND(made->cases, made->count, *fresh);
    return ok;
}

static bool selected_counts(const crossing *state, const char *name, const char *otherwise,
                            uint64_t most, counts *list) {
    if (!parse_counts(selected(&state->chosen, name, otherwise), list, state->why))
        return fail(state->why, "--%s: %s", name, state->why->message);
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] > most)
            return fail(state->why, "--%s %s is too large: the limit is %s", name,
                        format_count(list->items[i]).chars, format_count(most).chars);
    return true;
}

static bool cross_trials(crossing *state, const bench_case *job) {
    const selection *chosen = &state->chosen;
    trial harder = {.in_place = selected_flag(chosen, "in-place"),
                    .same_bits = selected_flag(chosen, "same-bits")};
    counts offsets = {0};
    bool ok = selected_count(chosen, "repeat", "1", 1, 1000000000, &harder.rounds, state->why) &&
              selected_counts(state, "offset", "0", 255, &offsets);
    if (ok && harder.rounds < 2 && flag_given(chosen->given, "same-bits"))
        ok = fail(state->why, "--same-bits compares calls, so it needs --repeat 2 or more");
    for (size_t i = 0; ok && i < offsets.count; i++) {
        harder.offset = offsets.items[i];
        ok = add_case(state, &(planned_case){*job, harder});
    }
    free(offsets.items);
    return ok;
}

static bool cross_sizes(crossing *state, const bench_case *attached) {
    counts sizes = {0};
    bool ok = true;
    if (attached->file && !argument(state->chosen.given, "size"))
        counts_add_once(&sizes, attached->n);
    else
        ok = selected_counts(state, "size", "2^20", LARGEST_SIZE, &sizes);
    for (size_t i = 0; ok && i < sizes.count; i++) {
        bench_case job = *attached;
        job.n = sizes.items[i];
        if (job.file && job.n && !attached->n)
            ok = fail(state->why, "%s is empty, so it cannot be repeated to --size", job.data);
        else if (job.problem->settle(&job, state->why))
            ok = cross_trials(state, &job);
        else
            ok = state->line_may_clash && leave_out(state);
    }
    free(sizes.items);
    return ok;
}

static bool cross_dataset(crossing *state, bench_case job) {
    if (!dataset_suits(&job, state->why))
        return leave_out(state);
    /* Asked to run every problem on a file, run those that can take it. */
    if (!attach_dataset(state->made, state->chosen.given, &job, state->why))
        return !state->chosen.given->operands.count && leave_out(state);
    return cross_sizes(state, &job);
}

static bool cross_parameters(crossing *state, bench_case job, int index) {
    if (index == parameter_count(job.problem))
        return cross_dataset(state, job);
    const parameter *declared = &job.problem->parameters[index];
    const char *list =
        selected(&state->chosen, declared->name, declared->is_flag ? "0" : declared->usual);
    if (!list)
        return cross_parameters(state, job, index + 1);
    strings values = strings_split(list, ',');
    bool ok = true;
    for (size_t i = 0; ok && i < values.count; i++) {
        const char *value = values.items[i];
        counts range = {0};
        if (strstr(value, "..") && parse_counts(value, &range, state->why)) {
            for (size_t j = 0; j < range.count; j++)
                strings_add(&values, format_count(range.items[j]).chars);
        } else if (!*value || strlen(value) >= sizeof job.parameters[0]) {
            ok = fail(state->why, "--%s: '%s' is empty or too long", declared->name, value);
        } else {
            set_parameter(&job, declared->name, "%s", value);
            ok = cross_parameters(state, job, index + 1);
        }
        free(range.items);
    }
    strings_free(&values);
    return ok;
}

static bool cross_datasets(crossing *state, const problem *task) {
    const arguments *line = state->chosen.line;
    bench_case job = {.problem = task, .data = ""};
    if (!selected_count(&state->chosen, "seed", "1", 0, UINT64_MAX, &job.seed, state->why))
        return false;
    if (!takes_data(task)) {
        /* Asked to run every problem on some data, leave out those that would not read it. */
        const arguments *given = state->chosen.given;
        return (argument(given, "data") && !given->operands.count) ||
               cross_parameters(state, job, 0);
    }

    /* A file brings its own type and length, so of the line it takes only the rungs. */
    arguments rungs_only = {0};
    if (argument(line, "rung")) {
        strings_add(&rungs_only.names, "rung");
        strings_add(&rungs_only.values, argument(line, "rung"));
    }
    strings datasets = split_paths(selected(&state->chosen, "data", "uniform"));
    bool ok = true;
    for (size_t i = 0; ok && i < datasets.count; i++) {
        strings *kept = &state->made->datasets;
        strings_add_once(kept, datasets.items[i]);
        job.data = kept->items[strings_find(kept, datasets.items[i])];
        state->chosen.line = names_generator(job.data) ? line : &rungs_only;
        ok = cross_parameters(state, job, 0);
    }
    state->chosen.line = line;
    strings_free(&datasets);
    arguments_free(&rungs_only);
    return ok;
}

static bool sets_a_parameter(const arguments *given, const problem *task) {
    for (int i = 0; i < parameter_count(task); i++)
        if (argument(given, task->parameters[i].name))
            return true;
    return false;
}

static bool cross_problem(crossing *state, const problem *task) {
    const arguments *given = state->request->given;
    const char *const *lines = task->presets[state->request->preset];
    bool ok = true;
    for (size_t i = 0; ok && lines && lines[i] && (i == 0 || !argument(given, "data")); i++) {
        arguments line;
        ok = parse_preset_line(lines[i], &line, state->why);
        state->chosen = (selection){given, &line};
        state->line_may_clash = i > 0 && sets_a_parameter(given, task);
        /* A thousand rounds are affordable only at the size that the line chose. */
        if (ok && !(argument(given, "size") && argument(&line, "repeat")))
            ok = cross_datasets(state, task);
        state->chosen.line = NULL;
        arguments_free(&line);
    }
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

bool plan_make(const plan_request *request, plan *made, failure *why) {
    *made = (plan){0};
    problems chosen = {0};
    crossing state = {request, made, .why = why};
    const char *rungs = argument(request->given, "rung");
    rungs = rungs ? rungs : request->usual_rungs;
    made->lacks_gpu_rungs = !backends[SIDE_GPU] && (!rungs || strstr(rungs, "gpu/"));
    bool ok = problems_named(request->given, &chosen, why) &&
              selection_is_valid(request->given, &chosen, why);
    for (size_t i = 0; ok && i < chosen.count; i++)
        ok = cross_problem(&state, chosen.items[i]);
    free(chosen.items);
    return ok && explain_omissions(&state);
}
