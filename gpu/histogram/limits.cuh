// What every rung that counts in shared memory must keep to.
#pragma once

#include <cstdint>

// A 32-bit counter cannot wrap.
constexpr uint64_t MOST_SAMPLES_PER_TABLE = uint64_t{1} << 31;
