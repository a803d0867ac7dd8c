// The memory behind the Thrust rungs, apart from Thrust's headers, which are slow to compile.
#pragma once

#include "gpu/runtime/launch.cuh"
#include "rungs_plugin.h"

// One call's allocator: cudaMalloc, as is Thrust's default, or blocks kept from the last call.
class OFFERED ThrustMemory {
  public:
    using value_type = char;

    explicit ThrustMemory(bool cached);
    char *allocate(std::ptrdiff_t bytes);
    void deallocate(char *block, size_t bytes);

  private:
    bool cached_;
};

// Thrust returns a count to the host. `deliver_count`, as a rung's `translate`, moves the one last
// kept here to the device.
OFFERED void keep_count(uint64_t count);
OFFERED rungs_status deliver_count(uint64_t *to, const rungs_call *call);
