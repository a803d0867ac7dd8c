/* The minimum. Included through core/operator.h. */
#include "core/elements/f64.h"

#define OPERATOR_IS_MIN 1
#include "core/operators/extreme.h"
