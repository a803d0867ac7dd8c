/* The making of a plan, shared by the presets' crossing and the survey's drawing. */
#ifndef RUNGS_PLAN_CROSSING_H
#define RUNGS_PLAN_CROSSING_H

#include "driver/plan/contenders.h"

/* Far beyond any memory, yet small enough that no count of bytes can overflow. */
#define LARGEST_SIZE (UINT64_C(1) << 40)

typedef struct crossing {
    const plan_request *request;
    plan *made;
    selection chosen;
    /* The first time through only counts the cases, and finds the variants that they need. */
    bool scouting;
    size_t scouted;
    void *known;         /* a search tree of the plan's cases */
    bool line_may_clash; /* the user's parameters may not fit the rest of this line */
    failure left_out;    /* why the first combination that was dropped makes no sense */
    failure *why;
} crossing;

/* Drops a combination rather than failing, as long as others remain. Returns true. */
bool leave_out(crossing *state);

/* A copy of the dataset's name that lasts as long as the plan. */
const char *keep_dataset_name(plan *made, const char *data);

/* Gives a parameter one of the values in its LIST, which may name a header. */
bool give_parameter(bench_case *job, const parameter *declared, const char *value, failure *why);

/* A preset's types and generators are for the built-in variants, and a header's case does without.
 */
void fit_to_header(const selection *chosen, bench_case *job);

/* Adds the chosen rungs to the plan's case of this kind, which it first adds if it is new. */
bool add_case(crossing *state, planned_case *fresh);

bool cross_problem(crossing *state, const problem *task);
bool survey_problem(crossing *state, const problem *task);

#endif
