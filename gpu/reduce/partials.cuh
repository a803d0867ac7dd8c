// The tuned reduction's scratch: a total for each block, of any operator's carry.
#pragma once

#include "gpu/runtime/launch.cuh"

struct Partials {
    static constexpr int MOST = 512;
    void *start;
    explicit Partials(Scratch &scratch) : start(scratch.take<uint4>(MOST)) {}
};
