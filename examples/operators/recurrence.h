/* The linear recurrence x[i] = a[i] * x[i - 1] + b[i], as in a moving average or an IIR filter.
 * Each element is the map x -> a * x + b, and a scan composes them: its b is x[i].
 *
 *     rungs run scan --op examples/operators/recurrence.h
 *
 * An element may have up to 16 bytes. rungs_operator.h describes what else a header can say.
 */
#include "rungs_operator.h"

typedef struct {
    float a, b;
} elem;

#define RUNGS_FIELDS(F) F(a) F(b)

RUNGS_ANYWHERE elem identity(void) {
    elem unchanged = {1, 0};
    return unchanged;
}

RUNGS_ANYWHERE elem combine(elem earlier, elem later) {
    elem both = {later.a * earlier.a, later.a * earlier.b + later.b};
    return both;
}
