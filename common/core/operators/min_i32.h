/* The minimum. Included through core/operator.h. */
#include "core/elements/i32.h"

#define OPERATOR_IS_MIN 1
#include "core/operators/extreme.h"
