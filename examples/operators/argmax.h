/* The greatest value, and the first position that holds it.
 *
 *     rungs run reduce --op examples/operators/argmax.h
 */
#include "rungs_operator.h"

typedef struct {
    float value;
    uint32_t position;
} elem;

#define RUNGS_FIELDS(F) F(value) F(position)
#define RUNGS_FROM_SAMPLE(sample, position) candidate(sample, (uint32_t)(position))
/* Ties go by position, and not by the order of the operands. */
#define RUNGS_COMMUTES 1

RUNGS_ANYWHERE elem candidate(float value, uint32_t position) {
    elem made = {value, position};
    return made;
}

RUNGS_ANYWHERE elem identity(void) {
    return candidate(-INFINITY, UINT32_MAX);
}

RUNGS_ANYWHERE elem combine(elem earlier, elem later) {
    bool wins = later.value > earlier.value ||
                (later.value == earlier.value && later.position < earlier.position);
    return wins ? later : earlier;
}
