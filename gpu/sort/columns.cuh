// The arrays that the lower rungs move their keys between.
#pragma once

#include "gpu/runtime/launch.cuh"
#include "suites/sort/keys.h"

namespace {

struct Columns {
    key_bits *keys;
    uint32_t *values; // null for keys alone
};

// The first pass reads the input. Passes write to a spare copy and to the output by turns, so an
// even number of them ends in the output.
struct Passes {
    const rungs_sort_args &args;
    const uint64_t n;
    Columns spare;

    Passes(Scratch &scratch, const rungs_call *call)
        : args(*RUNGS_ARGUMENTS(rungs_sort_args, call)),
          n(args.n), spare{scratch.take<key_bits>(n),
                           args.pairs ? scratch.take<uint32_t>(n) : nullptr} {}

    Columns to(int pass) const {
        return pass % 2 ? Columns{static_cast<key_bits *>(args.sorted), args.sorted_values} : spare;
    }

    Columns from(int pass) const {
        return pass ? to(pass - 1)
                    : Columns{static_cast<key_bits *>(const_cast<void *>(args.keys)),
                              const_cast<uint32_t *>(args.values)};
    }

    static const char *refuses(const rungs_call *call) {
        return RUNGS_ARGUMENTS(rungs_sort_args, call)->n > UINT32_MAX
                   ? "it counts in 32 bits, so it takes fewer than 2^32 keys"
                   : nullptr;
    }
};

} // namespace
