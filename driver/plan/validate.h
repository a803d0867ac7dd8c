/* Refuses a selection that names something unknown, or that would be silently ignored. */
#ifndef RUNGS_PLAN_VALIDATE_H
#define RUNGS_PLAN_VALIDATE_H

#include "driver/cli/command.h"
#include "model/problem.h"

typedef struct problems {
    const problem **items;
    size_t count;
} problems;

/* The operands, or every problem if there are none. The caller frees `items`. */
bool problems_named(const arguments *given, problems *chosen, failure *why);

bool selection_is_valid(const arguments *given, const problems *chosen, failure *why);

#endif
