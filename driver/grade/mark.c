#include "driver/grade/mark.h"

const char *mark_verdict_name(mark_verdict kind) {
    static const char *const names[] = {
        [MARK_PASSED] = "passed",   [MARK_NOT_BUILT] = "not built",
        [MARK_INVALID] = "invalid", [MARK_NOT_RUN] = "not run",
        [MARK_REFUSED] = "refused", [MARK_WRONG] = "wrong",
        [MARK_CACHED] = "cached",   [MARK_CHANGED_INPUT] = "changed input",
        [MARK_CRASHED] = "crashed", [MARK_EXITED] = "exited early",
        [MARK_TIMEOUT] = "timeout", [MARK_MISSING] = "missing"};
    return names[kind];
}

void record_failure(mark *found, mark_verdict kind, const char *reason) {
    if (found->verdict != MARK_PASSED && !(kind == MARK_CACHED && found->verdict == MARK_WRONG))
        return;
    found->verdict = kind;
    found->timed = (speed){0};
    describe_failure(&found->first_failure, "%s", reason);
}

static mark_verdict verdict_of_outcome(const outcome *result) {
    if (result->status == VERDICT_TIMEOUT)
        return MARK_TIMEOUT;
    if (result->status == VERDICT_CRASHED)
        return result->fault == FAULT_EXITED ? MARK_EXITED : MARK_CRASHED;
    if (result->status != VERDICT_WRONG)
        return MARK_REFUSED;
    return result->fault == FAULT_STALE           ? MARK_CACHED
           : result->fault == FAULT_CHANGED_INPUT ? MARK_CHANGED_INPUT
                                                  : MARK_WRONG;
}

bool record_case(mark *found, const char *rung, const planned_case *planned,
                 const case_report *report) {
    for (size_t i = 0; i < planned->count; i++) {
        const contender *entry = &planned->contenders[i];
        const outcome *result = &report->outcomes[i];
        if (!same(entry->rung->name, rung) || result->status == VERDICT_OK ||
            result->status == VERDICT_OUTRUN)
            continue;
        text reason = {0};
        describe_planned_case(planned, &reason);
        text_add(&reason, entry->rung->knobs[0].name ? " " : "");
        describe_knobs(entry, &reason);
        text_addf(&reason, ": %s", result->detail);
        record_failure(found, verdict_of_outcome(result), reason.chars);
        text_free(&reason);
        return false;
    }
    return true;
}

/* The interval is the widest that the two allow. */
static estimate divide(estimate above, estimate below) {
    if (!(below.low > 0))
        return (estimate){0};
    return (estimate){above.low / below.high, above.value / below.value, above.high / below.low};
}

estimate giga_rate_of(const mark *found) {
    double billions = (double)found->timed.work / 1e9;
    return divide((estimate){billions, billions, billions}, found->timed.seconds);
}

estimate speed_against(const mark *found, const char *rung) {
    for (size_t i = 0; i < found->timed.rival_count; i++)
        if (same(found->timed.rivals[i].rung, rung))
            return divide(found->timed.rivals[i].seconds, found->timed.seconds);
    return (estimate){0};
}

estimate share_of_ceiling(const mark *found) {
    return speed_against(found, starts_with(found->rung, "gpu/") ? "gpu/ceiling" : "cpu/ceiling");
}
