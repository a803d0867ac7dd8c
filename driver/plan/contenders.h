/* Chooses a case's rungs, and crosses them with knob values, cache states and scopes. */
#ifndef RUNGS_PLAN_CONTENDERS_H
#define RUNGS_PLAN_CONTENDERS_H

#include "driver/plan/plan.h"
#include "driver/plan/selection.h"

/* Whether a LIST of globs, some perhaps negated with !, takes in this rung. */
bool rung_is_listed(const char *patterns, const char *name);

/* Asks for the variants that the chosen rungs lack for this case: see driver/variants. */
void want_chosen_variants(const bench_case *job, const plan_request *request,
                          const selection *chosen);

/* Adds those that the case does not have yet, and keeps them in the order of their rows. */
bool add_contenders(planned_case *planned, const plan_request *request, const selection *chosen,
                    failure *why);

#endif
