/* The maximum. Included through core/operator.h. */
#include "core/elements/u32.h"

#define OPERATOR_IS_MAX 1
#include "core/operators/extreme.h"
