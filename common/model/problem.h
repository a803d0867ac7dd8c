/* The program's side of rungs_problem.h: the problems that have registered, and their cases. */
#ifndef RUNGS_MODEL_PROBLEM_H
#define RUNGS_MODEL_PROBLEM_H

#include "datasets/generate.h"
#include "datasets/load.h"
#include "datasets/save.h"
#include "support/text.h"

typedef rungs_problem problem;
typedef rungs_parameter parameter;
typedef rungs_case bench_case;
typedef rungs_buffer buffer;

enum { MAX_PARAMETERS = RUNGS_MAX_PARAMETERS, MAX_BUFFERS = RUNGS_MAX_BUFFERS };

typedef enum preset_kind {
    PRESET_USUAL,
    PRESET_QUICK,
    PRESET_FULL,
    PRESET_HEADLINE,
    PRESET_DEMO,
    PRESET_CHECK,
    PRESET_CHECK_QUICK,
    PRESET_CHECK_LARGE,
    PRESET_APPLY,
    PRESET_SURVEY
} preset_kind;

/* The problem's own lines, or else the usual ones. Ends with null. */
const char *const *preset_lines(const problem *task, preset_kind kind);

size_t problem_count(void);
const problem *problem_at(size_t index);
const problem *problem_named(const char *name, failure *why);
/* The plugin that declared it, as model/registry.h numbers them, or 0. */
int origin_of_problem(const problem *task);

bool takes_data(const problem *task);
/* What the case's parameters make of the problem's dataset, with no field left zero. */
rungs_dataset dataset_of(const bench_case *job);
/* GB/s, or Gop/s. */
const char *rate_unit_of(const problem *task);
int parameter_count(const problem *task);
/* -1 if the problem has no such parameter. */
int parameter_index(const problem *task, const char *name);

/* Runs the problem's settle(), and makes sure that what it declared can be used. */
bool settle_case(bench_case *job, failure *why);
/* What rungs_refuse has said since it was last forgotten, if anything. */
const failure *latest_refusal(void);
void forget_refusal(void);
/* What `apply` shows of a solved case. */
answer answer_of_case(const bench_case *job);

/* The problem, its parameters as name=value, the data and the size. */
void describe_case(const bench_case *job, text *out);

#endif
