/* Crosses each line of a preset, under the user's options, into the cases of a plan. */
#include <stdlib.h>

#include "driver/plan/crossing.h"
#include "driver/plan/dataset.h"
#include "support/alloc.h"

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

/* The items of a LIST, with each doubling range written out. */
static strings split_numbers(const char *list) {
    strings typed = strings_split(list, ','), items = {0};
    failure unused;
    for (size_t i = 0; i < typed.count; i++) {
        counts range = {0};
        if (!strstr(typed.items[i], "..") || !parse_counts(typed.items[i], &range, &unused))
            strings_add(&items, typed.items[i]);
        for (size_t j = 0; j < range.count; j++)
            strings_add(&items, format_count(range.items[j]).chars);
        free(range.items);
    }
    strings_free(&typed);
    return items;
}

static bool cross_trials(crossing *state, const bench_case *job) {
    const selection *chosen = &state->chosen;
    trial harder = {.in_place = selected_flag(chosen, "in-place"),
                    .same_bits = selected_flag(chosen, "same-bits")};
    strings each = split_numbers(selected(chosen, "offset", "0"));
    bool ok = selected_count(chosen, "repeat", "1", 1, 1000000000, &harder.rounds, state->why);
    if (ok && harder.rounds < 2 && flag_given(chosen->given, "same-bits"))
        ok = fail(state->why, "--same-bits compares calls, so it needs --repeat 2 or more");
    for (size_t i = 0; ok && i < each.count; i++)
        if (parse_offsets(each.items[i], job, &harder.shifted, state->why))
            ok = add_case(state, &(planned_case){*job, harder});
        else /* The user's parameters may have removed a buffer that the line names. */
            ok = state->line_may_clash && !argument(chosen->given, "offset") && leave_out(state);
    strings_free(&each);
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
        else if (settle_case(&job, state->why))
            ok = cross_trials(state, &job);
        else
            ok = state->line_may_clash && leave_out(state);
    }
    free(sizes.items);
    return ok;
}

static bool cross_dataset(crossing *state, bench_case job) {
    fit_to_header(&state->chosen, &job);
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
    strings values = split_numbers(list);
    bool ok = true;
    for (size_t i = 0; ok && i < values.count; i++) {
        bench_case next = job;
        ok = give_parameter(&next, declared, values.items[i], state->why) &&
             cross_parameters(state, next, index + 1);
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
        job.data = keep_dataset_name(state->made, datasets.items[i]);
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

bool cross_problem(crossing *state, const problem *task) {
    const arguments *given = state->request->given;
    const char *const *lines = preset_lines(task, state->request->preset);
    bool ok = true;
    for (size_t i = 0;
         ok && i < RUNGS_MAX_LINES && lines[i] && (i == 0 || !argument(given, "data")); i++) {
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
