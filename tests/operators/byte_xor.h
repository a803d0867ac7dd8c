/* One byte. */
#include "rungs_operator.h"

typedef uint8_t elem;

RUNGS_ANYWHERE elem identity(void) {
    return 0;
}

RUNGS_ANYWHERE elem combine(elem earlier, elem later) {
    return (elem)(earlier ^ later);
}
