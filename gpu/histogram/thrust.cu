// Baseline: Thrust has no histogram, so this is the usual sort, search and difference, on the
// narrowest keys that will do.
#include <limits>

#include "gpu/histogram/samples.cuh"
#include "gpu/histogram/thrust_count.cuh"

namespace {

size_t key_bytes(const Samples &samples) {
    using Limits = std::numeric_limits<elem>;
    bool may_drop =
        ELEM_IS_FLOAT || samples.rule.lo > Limits::lowest() || samples.rule.hi <= Limits::max();
    uint32_t largest = samples.counters - 1 + may_drop;
    return largest <= UINT8_MAX ? 1 : largest <= UINT16_MAX ? 2 : 4;
}

size_t scratch_bytes(const rungs_call *call) {
    const Samples samples(call->histogram);
    return Scratch::bytes_for<char>(samples.count * key_bytes(samples));
}

template <class Key>
void count_by(const ThrustPolicy &policy, const rungs_call *call, const Samples &samples) {
    Key *keys = Scratch(call->scratch).take<Key>(samples.count);
    write_keys<<<blocks_for(samples.count, 256), 256, 0, call->stream>>>(samples, keys);
    sort_and_count(policy, keys, samples.count, samples.counters, call->histogram.counts);
}

void count(const ThrustPolicy &policy, const rungs_call *call) {
    const Samples samples(call->histogram);
    size_t bytes = key_bytes(samples);
    (bytes == 1   ? count_by<uint8_t>
     : bytes == 2 ? count_by<uint16_t>
                  : count_by<uint32_t>)(policy, call, samples);
}

constexpr rungs_rung description = {
    .problem = "histogram",
    .variant = RUNGS_VARIANT,
    .idea = "Thrust's sort, search and difference as people call them: they allocate, and wait.",
    .work = "O(n log bins)",
    .depth = "O(log bins) passes",
    .scratch_bytes = scratch_bytes,
};
REGISTER_THRUST_RUNGS(count, description)

} // namespace
