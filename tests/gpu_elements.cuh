// For the GPU tests of one exact operator: making and comparing its elements.
#pragma once

#include "core/operator.h"
#include "tests/gpu_arrays.cuh"

// Padding may hold anything.
inline bool same(const elem &a, const elem &b) {
#ifdef RUNGS_FIELDS
#define SAME_FIELD(name) &&a.name == b.name
    return true RUNGS_FIELDS(SAME_FIELD);
#else
    return memcmp(&a, &b, sizeof a) == 0;
#endif
}

// The first field is odd, so that no product of affine's factors comes to zero and hides what came
// before.
inline elem random_element() {
    const uint64_t bits[2] = {random_bits() | 1, random_bits()};
    elem made;
    memcpy(&made, bits, sizeof made);
    return made;
}
