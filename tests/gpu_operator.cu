// The library's scan and reductions for one exact operator, at any length and alignment, against a
// plain loop.
#include "gpu/reduce-by-key/library.cu"
#include "gpu/reduce-by-key/scratch.cu"
#include "gpu/reduce/library.cu"
#include "gpu/scan/library.cu"

#include "tests/gpu_elements.cuh"

namespace {

void check(uint64_t n) {
    const auto kind = random_bits() % 2 ? RUNGS_INCLUSIVE : RUNGS_EXCLUSIVE;
    std::vector<elem> items(n), prefixes(n);
    elem total = identity();
    for (uint64_t i = 0; i < n; i++) {
        const elem before = total;
        total = combine(total, items[i] = random_element());
        prefixes[i] = kind == RUNGS_INCLUSIVE ? total : before;
    }

    const size_t bytes = std::max(rungs_cuda_scan_scratch(n), rungs_cuda_reduce_scratch(n));
    GuardedArray<char> scratch(bytes);
    GuardedArray<elem> in(items), out(n), one(1);
    expect(!TYPED(rungs_cuda_reduce)(in, one, n, scratch, bytes, 0) && one.holds({total}, same),
           "reduce", n);
    expect(!TYPED(rungs_cuda_scan)(in, out, n, kind, scratch, bytes, 0) &&
               out.holds(prefixes, same),
           "scan", n);
    expect(!TYPED(rungs_cuda_scan)(in, in, n, kind, scratch, bytes, 0) && in.holds(prefixes, same),
           "scan in place", n);
}

// Neighbouring runs' keys differ in one bit.
template <class Key>
void check_by_key(uint64_t n) {
    const uint64_t mean_run = uint64_t{1} << random_bits() % (random_bits() % 2 ? 4 : 20);
    std::vector<Key> all_keys(n), run_keys;
    std::vector<elem> items(n), results;
    for (uint64_t i = 0; i < n; i++) {
        if (i == 0 || random_bits() % mean_run == 0) {
            run_keys.push_back((i ? run_keys.back() : 1) ^
                               Key{1} << random_bits() % (8 * sizeof(Key)));
            results.push_back(identity());
        }
        all_keys[i] = run_keys.back();
        results.back() = combine(results.back(), items[i] = random_element());
    }

    const size_t bytes = rungs_cuda_reduce_by_key_scratch(n);
    GuardedArray<char> scratch(bytes);
    GuardedArray<Key> keys(all_keys), out_keys(n);
    GuardedArray<elem> in(items), out(n);
    GuardedArray<uint64_t> runs(1);
    expect(!TYPED(rungs_cuda_reduce_by_key)({keys, out_keys, sizeof(Key)}, in, out, n, runs,
                                            scratch, bytes, 0) &&
               runs.holds({results.size()}) && out_keys.holds(run_keys) && out.holds(results, same),
           "reduce by key", n);
}

} // namespace

int main() {
    if (!has_gpu())
        return SKIPPED;
    for (uint64_t n : test_lengths(sizeof(elem)))
        check(n);
    for (uint64_t n : test_lengths(sizeof(elem) + 4))
        check_by_key<uint32_t>(n);
    for (uint64_t n : test_lengths(sizeof(elem) + 8))
        check_by_key<uint64_t>(n);
    return report();
}
