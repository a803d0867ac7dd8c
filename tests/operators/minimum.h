/* A plain float, with an identity that is not zero. */
#include "rungs_operator.h"

typedef float elem;

#define RUNGS_COMMUTES 1

RUNGS_ANYWHERE elem identity(void) {
    return INFINITY;
}

RUNGS_ANYWHERE elem combine(elem earlier, elem later) {
    return later < earlier ? later : earlier;
}
