/* The library bins floats in the default floating-point mode, whatever mode its caller is in. One
 * that flushes denormals to zero would put them in the wrong bins. */
#ifndef RUNGS_HISTOGRAM_FLOAT_MODE_H
#define RUNGS_HISTOGRAM_FLOAT_MODE_H

#include <fenv.h>

/* Compilers move arithmetic past a change of mode, but not out of a function with this mark. */
#define IN_DEFAULT_MODE __attribute__((noinline))

/* Returns the mode that it left, for fesetmode. */
static inline femode_t enter_default_mode(void) {
    femode_t callers;
    fegetmode(&callers);
    fesetmode(FE_DFL_MODE);
    return callers;
}

#endif
