// The library's scan and reduction for one exact operator, at any length and alignment, against a
// plain loop.
#include "gpu/reduce/library.cu"
#include "gpu/scan/library.cu"

#include "tests/gpu_arrays.cuh"

namespace {

// Padding may hold anything.
bool same(const elem &a, const elem &b) {
#ifdef RUNGS_FIELDS
#define SAME_FIELD(name) &&a.name == b.name
    return true RUNGS_FIELDS(SAME_FIELD);
#else
    return memcmp(&a, &b, sizeof a) == 0;
#endif
}

// The first field is odd, so that no product of affine's factors comes to zero and hides what came
// before.
elem random_element() {
    const uint64_t bits[2] = {random_bits() | 1, random_bits()};
    elem made;
    memcpy(&made, bits, sizeof made);
    return made;
}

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

} // namespace

int main() {
    if (!has_gpu())
        return SKIPPED;
    for (uint64_t n : test_lengths(sizeof(elem)))
        check(n);
    return report();
}
