/* Builds, checks and times one submission, in processes of its own. */
#ifndef RUNGS_GRADE_EXAMINE_H
#define RUNGS_GRADE_EXAMINE_H

#include "driver/grade/mark.h"
#include "driver/plan/plan.h"

typedef struct exam {
    /* The first case is timed. A submission must take the variant of each. */
    const plan *set;
    const arguments *given;
    preset_kind checks;
    double call_seconds, time_limit;
} exam;

/* False if grading cannot go on, through no fault of the submission's. */
bool examine(const exam *paper, const char *path, mark *found, failure *why);

#endif
