#include "results/ruling.h"

#include <math.h>

#include "results/rows.h"

/* How far the median may lie from another run's, as a log ratio. More samples pin down this run's
 * median, but not where the next run settles, so most of it does not shrink with their number. */
static double uncertainty_of_one_run(const saved_row *row) {
    double spread = log(row->q3_s / row->q1_s), samples = row->sample_count / (double)row->repeats;
    if (samples > 0 && samples < 3)
        spread = fmax(spread, 0.25);
    double sampling = samples > 0 ? 3.3 / samples : 0.15, placement = row->on_gpu ? 0.015 : 0.035;
    return hypot(spread * sqrt(0.85 + sampling), placement);
}

/* Repeats show where runs settle. A few can agree by luck, so the estimate from one run counts as
 * two more of them, and the factor grows as Student's t does. */
static double uncertainty_of_repeats(const saved_row *row) {
    double runs = (double)row->repeats, freedom = runs + 1;
    double guessed = uncertainty_of_one_run(row) / 2;
    double variance = (2 * guessed * guessed + (runs - 1) * row->scatter * row->scatter) / freedom;
    double cost_of_a_median = runs > 2 ? 1.2 : 1;
    return (2 + 2 / freedom) * cost_of_a_median * sqrt(variance / runs);
}

static double uncertainty(const saved_row *row) {
    double timer_s = row->on_gpu ? 1e-7 : 2e-8;
    return hypot(row->repeats > 1 ? uncertainty_of_repeats(row) : uncertainty_of_one_run(row),
                 timer_s / row->median_s);
}

judgement judge(const saved_row *reference, const saved_row *subject, double drift) {
    if ((reference && row_failed(reference)) || (subject && row_failed(subject)))
        return (judgement){RULING_FAILED};
    if (!reference || !subject || !reference->ok || !subject->ok)
        return (judgement){RULING_MISSING};
    double speed = reference->median_s / subject->median_s;
    double margin =
        exp(fmin(hypot(drift, hypot(uncertainty(reference), uncertainty(subject))), 20));
    judgement found = {RULING_TOO_CLOSE, speed, speed / margin, speed * margin};
    if (found.low > 1)
        found.ruling = RULING_FASTER;
    if (found.high < 1)
        found.ruling = RULING_SLOWER;
    return found;
}

const char *ruling_name(ruling outcome) {
    static const char *const names[] = {"faster", "slower", "too close to call", "failed",
                                        "missing"};
    return names[outcome];
}
