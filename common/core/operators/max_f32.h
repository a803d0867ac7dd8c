/* The maximum. Included through core/operator.h. */
#include "core/elements/f32.h"

#define OPERATOR_IS_MAX 1
#include "core/operators/extreme.h"
