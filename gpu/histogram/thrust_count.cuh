// The part of the Thrust histogram that is the same for every sample type.
#pragma once

#include "gpu/baselines/thrust.cuh"

// Sorts the keys, finds where each counter's run ends, and takes differences. Defined for 8-, 16-
// and 32-bit keys.
template <class Key>
OFFERED void sort_and_count(const ThrustPolicy &policy, Key *keys, uint64_t n, uint32_t counters,
                            uint64_t *counts);
