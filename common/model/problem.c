#include "model/problem.h"

#include <limits.h>
#include <stdlib.h>

#include "model/registry.h"
#include "support/alloc.h"
#include "support/suggest.h"

/* A copy, so that a plugin built for a shorter struct has zeros in the rest. */
typedef struct known_problem {
    problem declared;
    int origin;
} known_problem;

static known_problem **problems;
static size_t registered;

static bool is_acceptable(const problem *task, failure *why) {
    if (!task->name || !task->settle)
        return fail(why, "a problem needs .name and .settle");
    if (!is_plain_name(task->name))
        return fail(why, "the problem's name '%s' must be lower-case letters, digits and dashes",
                    task->name);
    for (int i = 0; i < parameter_count(task); i++) {
        const char *name = task->parameters[i].name;
        if (!is_plain_name(name))
            return fail(why, "the parameter '%s' must be lower-case letters, digits and dashes",
                        name);
        if (parameter_index(task, name) != i)
            return fail(why, "%s has two parameters named '%s'", task->name, name);
    }
    return task->dataset.usual_type < RUNGS_TYPE_COUNT ||
           fail(why, "%s's dataset has an unknown type", task->name);
}

static void fill_gaps(problem *task) {
    task->summary = task->summary ? task->summary : "";
    if (!task->counted)
        task->counted = task->counts_operations ? "operations" : "the bytes of its buffers";
    for (int i = 0; i < parameter_count(task); i++)
        if (!task->parameters[i].help)
            task->parameters[i].help = "";
    if (registering_origin)
        task->order = INT_MAX;
}

/* A plugin's problem hides a built-in one, so that no later release can take its name away. */
static bool makes_room_for(const char *name) {
    for (size_t i = 0; i < registered; i++) {
        if (!same(problems[i]->declared.name, name))
            continue;
        bool yields = !problems[i]->origin;
        char *remark = must_format(yields ? "its problem %s takes the place of the built-in one"
                                          : "%s is declared already, and that declaration stands",
                                   name);
        if (problems[i]->origin != registering_origin)
            strings_add(&registration_remarks, remark);
        free(remark);
        if (yields) {
            free(problems[i]);
            memmove(problems + i, problems + i + 1, (--registered - i) * sizeof(known_problem *));
        }
        return yields;
    }
    return true;
}

void rungs_register_problem(int version, const rungs_problem *declared, size_t size) {
    known_problem entry = {.origin = registering_origin};
    failure why;
    bool readable = version == RUNGS_PROBLEM_VERSION && size <= sizeof *declared;
    if (readable)
        memcpy(&entry.declared, declared, size);
    else
        describe_failure(&why, "its problem was built with a newer rungs_problem.h");
    if (!readable || !is_acceptable(&entry.declared, &why)) {
        turn_registration_away(&why);
        return;
    }
    if (!makes_room_for(entry.declared.name))
        return;
    fill_gaps(&entry.declared);
    problems = must_realloc(problems, ++registered, sizeof(known_problem *));
    size_t place = registered - 1;
    for (; place > 0 && problems[place - 1]->declared.order > entry.declared.order; place--)
        problems[place] = problems[place - 1];
    problems[place] = must_calloc(1, sizeof entry);
    *problems[place] = entry;
}

size_t problem_count(void) {
    return registered;
}

const problem *problem_at(size_t index) {
    return &problems[index]->declared;
}

int origin_of_problem(const problem *task) {
    return ((const known_problem *)task)->origin;
}

const problem *problem_named(const char *name, failure *why) {
    strings names = {0};
    for (size_t i = 0; i < registered; i++)
        strings_add(&names, problem_at(i)->name);
    long index = strings_find(&names, name);
    if (index < 0)
        describe_unknown(why, "problem", name, &names);
    strings_free(&names);
    return index < 0 ? NULL : problem_at((size_t)index);
}

bool takes_data(const problem *task) {
    return task->dataset.usual_type || task->dataset.types || task->narrow_dataset;
}

const char *rate_unit_of(const problem *task) {
    return task->counts_operations ? "Gop/s" : "GB/s";
}

int parameter_count(const problem *task) {
    int count = 0;
    while (count < MAX_PARAMETERS && task->parameters[count].name)
        count++;
    return count;
}

int parameter_index(const problem *task, const char *name) {
    for (int i = 0; i < parameter_count(task); i++)
        if (same(task->parameters[i].name, name))
            return i;
    return -1;
}
