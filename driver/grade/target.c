#include "driver/grade/target.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "support/alloc.h"

bool parse_target(const char *typed, const char *rate_unit, target *goal, failure *why) {
    const struct {
        const char *name;
        target one;
    } units[] = {{rate_unit, {TARGET_RATE, 1}}, {"%", {TARGET_SHARE, 0.01}},
                 {"s", {TARGET_TIME, 1}},       {"ms", {TARGET_TIME, 1e-3}},
                 {"us", {TARGET_TIME, 1e-6}},   {"\u00b5s", {TARGET_TIME, 1e-6}},
                 {"ns", {TARGET_TIME, 1e-9}}};
    *goal = (target){NO_TARGET};
    if (!typed)
        return true;
    char *unit;
    double number = strtod(typed, &unit);
    unit += strspn(unit, " ");
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (number > 0 && isfinite(number) && strcasecmp(unit, units[i].name) == 0)
            *goal = (target){units[i].one.kind, number * units[i].one.value};
    return goal->kind != NO_TARGET ||
           fail(why,
                "--target takes a rate (500%s), a time (2.5ms) or a share of the ceiling "
                "(80%%), not '%s'",
                rate_unit, typed);
}

/* The figure that the target is about, such that more is better and 1 meets it. */
static estimate over_target(const mark *found, target goal) {
    if (found->verdict != MARK_PASSED)
        return (estimate){0};
    if (goal.kind == NO_TARGET)
        return (estimate){1, 1, 1};
    estimate time = found->timed.seconds;
    if (goal.kind == TARGET_TIME && time.low > 0)
        return (estimate){goal.value / time.high, goal.value / time.value, goal.value / time.low};
    estimate figure = goal.kind == TARGET_RUNG    ? speed_against(found, goal.rung)
                      : goal.kind == TARGET_SHARE ? share_of_ceiling(found)
                                                  : giga_rate_of(found);
    return (estimate){figure.low / goal.value, figure.value / goal.value, figure.high / goal.value};
}

reach reach_of(const mark *found, target goal) {
    estimate figure = over_target(found, goal);
    return figure.low >= 1 ? REACH_MET : figure.high >= 1 ? REACH_UNSURE : REACH_MISSED;
}

bool meets_target(const mark *found, target goal) {
    return over_target(found, goal).value >= 1 && (!found->timed.suspect || goal.kind == NO_TARGET);
}
