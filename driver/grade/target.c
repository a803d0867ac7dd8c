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

bool meets_target(const mark *found, target goal) {
    if (found->verdict != MARK_PASSED || (found->suspect && goal.kind != NO_TARGET))
        return false;
    switch (goal.kind) {
    case TARGET_RATE:
        return found->giga_rate >= goal.value;
    case TARGET_TIME:
        return found->seconds <= goal.value;
    case TARGET_SHARE:
        return found->of_ceiling >= goal.value;
    default:
        return true;
    }
}
