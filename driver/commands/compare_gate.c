#include "driver/commands/compare_gate.h"

#include <math.h>

static bool is_lost(const comparison *made, const pairing *pair) {
    if (pair->subject && row_failed(pair->subject))
        return true;
    return pair->judgement.ruling == RULING_MISSING && !made->against && pair->reference &&
           pair->reference->ok;
}

/* Among many rows, one will lie outside its interval by chance. A gate that can answer "unsure"
 * loses nothing by asking for more, so it stretches the interval to hold them all at once. */
static bool is_slower(const comparison *made, judgement found, gate rule) {
    double stretch = rule.fails_if_unsure ? sqrt(1 + 0.55 * log((double)made->pairs.count)) : 1;
    return found.ruling == RULING_SLOWER && 1 / found.speed > 1 + rule.limit / 100 &&
           found.speed * pow(found.high / found.speed, stretch) < 1;
}

/* A row that is new since the earlier run cannot have slowed. One whose reference did not run,
 * or failed, was not seen. */
static bool may_be_slower(const comparison *made, const pairing *pair, gate rule) {
    if (pair->judgement.speed > 0)
        return 1 / pair->judgement.low > 1 + rule.limit / 100;
    return pair->subject && pair->subject->ok && (made->against || pair->reference);
}

/* Ceilings say nothing of the code at a gate, unless they are all that was asked about. */
static bool compared_something(const comparison *made, gate rule) {
    size_t listed[2] = {0}, measured[2] = {0};
    for (const pairing *pair = made->pairs.items; pair < made->pairs.items + made->pairs.count;
         pair++) {
        const saved_row *row = pair->subject ? pair->subject : pair->reference;
        bool aside = rule.limit >= 0 && row->role == SAVED_CEILING;
        listed[aside]++;
        measured[aside] += pair->judgement.speed > 0;
    }
    return measured[false] || (measured[true] && !listed[false]);
}

int apply_gate(const comparison *made, gate rule) {
    if (!compared_something(made, rule)) {
        complain("nothing could be compared: no rung has a time on both sides");
        return EXIT_RUNG_FAILED;
    }
    if (rule.limit < 0)
        return EXIT_WELL;
    size_t broken = 0, unsure = 0, count = made->pairs.count;
    for (const pairing *pair = made->pairs.items; pair < made->pairs.items + count; pair++) {
        broken += is_lost(made, pair) || is_slower(made, pair->judgement, rule);
        unsure += may_be_slower(made, pair, rule);
    }
    if (broken) {
        complain("%zu of %zu rows failed, went missing or are more than %g%% slower", broken, count,
                 rule.limit);
        return EXIT_RUNG_FAILED;
    }
    const saved_run *damaged = made->subject->warnings.count ? made->subject : made->reference;
    if (damaged->warnings.count) {
        complain("the gate cannot pass, because %s lacks rows", damaged->folder);
        return EXIT_BAD_INPUT;
    }
    if (unsure)
        complain("%sin %zu of %zu rows a slowdown of over %g%% cannot be ruled out; %s",
                 rule.fails_if_unsure ? "unsure: " : "", unsure, count, rule.limit,
                 rule.fails_if_unsure ? "pool more repeats, or use a quieter machine"
                                      : "--fail-if-unsure would not pass them");
    return unsure && rule.fails_if_unsure ? EXIT_UNSURE : EXIT_WELL;
}
