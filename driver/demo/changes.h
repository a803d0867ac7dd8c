/* What one rung's code changes in another's. */
#ifndef RUNGS_DEMO_CHANGES_H
#define RUNGS_DEMO_CHANGES_H

#include "support/failure.h"
#include "support/text.h"

/* Adds the lines of both texts to `marked`, in order, each after a mark: '-' if only `before` has
 * it, '+' if only `after` has it, and otherwise a space. Indentation is not compared. */
bool mark_changes(const text *before, const text *after, text *marked, failure *why);

#endif
