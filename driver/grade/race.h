/* Times submissions that are loaded in this process, interleaved with each other and with their
 * rivals, so that all of them are set against one ceiling. */
#ifndef RUNGS_GRADE_RACE_H
#define RUNGS_GRADE_RACE_H

#include "driver/grade/target.h"

/* A timed case. */
typedef struct heat {
    const planned_case *planned; /* its contenders play no part */
    const arguments *settings;   /* for the cache, the scope and the knobs */
    const char *rivals;          /* a LIST of the rungs that marks depend on */
    const char *ladder;          /* more rungs, timed in the first round only; may be null */
    const target *goals;
    size_t goal_count;
    double call_seconds;
    double resample_seconds; /* no further round starts after so long */
} heat;

typedef struct entrant {
    const rungs_rung *rung;
    mark *found;
} entrant;

/* The heat's case, for the rungs in a LIST. */
bool plan_heat(const heat *timed, const char *rungs, bool end_to_end, uint64_t rounds, plan *made,
               failure *why);

/* Leaves each entrant with its speed or a failure. Everyone is sampled again, within a bound, while
 * a goal lies inside anyone's interval. */
void run_race(const heat *timed, const entrant *entrants, size_t count);

#endif
