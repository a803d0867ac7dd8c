#include "results/ruling.h"

#include <math.h>

#include "results/rows.h"

static double uncertainty(const saved_row *row) {
    double spread = log(row->q3_s / row->q1_s);
    return hypot(spread, row->on_gpu ? 0.015 : 0.04);
}

judgement judge(const saved_row *reference, const saved_row *subject) {
    if ((reference && row_failed(reference)) || (subject && row_failed(subject)))
        return (judgement){RULING_FAILED};
    if (!reference || !subject || !reference->ok || !subject->ok)
        return (judgement){RULING_MISSING};
    double speed = reference->median_s / subject->median_s;
    double margin = exp(hypot(uncertainty(reference), uncertainty(subject)));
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
