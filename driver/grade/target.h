/* The speed that `grade --target` asks for. */
#ifndef RUNGS_GRADE_TARGET_H
#define RUNGS_GRADE_TARGET_H

#include "driver/grade/mark.h"

typedef enum target_kind {
    NO_TARGET,
    TARGET_RATE,
    TARGET_TIME,
    TARGET_SHARE,
    TARGET_RUNG
} target_kind;

typedef struct target {
    target_kind kind;
    double value; /* billions a second, seconds, or a fraction of the ceiling or the rung */
    const char *rung;
} target;

/* Reads 500GB/s, 2.5ms or 80%; `rate_unit` is the problem's own. Null is no target. */
bool parse_target(const char *typed, const char *rate_unit, target *goal, failure *why);

typedef enum reach { REACH_MISSED, REACH_UNSURE, REACH_MET } reach;

/* Unsure while the target lies inside the figure's interval. A suspect figure counts, since a
 * disturbed ceiling must not cost an honest student points; its row has a note for the teacher. */
reach reach_of(const mark *found, target goal);

/* By the median alone. False for any submission that did not pass. One that is suspect meets no
 * target. */
bool meets_target(const mark *found, target goal);

#endif
