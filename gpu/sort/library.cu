// The twelve sorts of the library. Types of one width share their kernels.
#include "gpu/runtime/library.cuh"
#include "gpu/sort/few_keys.cuh"
#include "gpu/sort/launcher.cuh"
#include "rungs_cuda.h"

namespace {

using namespace sorting;

// Large tiles have long runs, and so few partial sectors. These keep their keys in registers
// without spilling. A group of 8 rows of the wider items would not fit in 64 KB, or would make the
// smallest tiles too large.
template <class Key, bool PAIRS>
constexpr int MOST_ROWS = sizeof(Key) == 4 ? (PAIRS ? 36 : 72) : (PAIRS ? 20 : 36);

template <class Key, bool PAIRS>
using LargeTile = Shape<Key, PAIRS, 512, MOST_ROWS<Key, PAIRS>, sizeof(Key) == 4 && !PAIRS ? 8 : 4>;

template <class Key>
size_t scratch_for(uint64_t n, size_t value_bytes) {
    static_assert(FEW_KEYS<Key> * sizeof(Key) >= Census<Key>::COUNTERS * sizeof(uint64_t));
    if (n > PTRDIFF_MAX / (2 * sizeof(uint64_t)))
        return SIZE_MAX;
    return n <= FEW_KEYS<Key> ? 0 : scratch_bytes_of<Layout<Key>>(n, value_bytes);
}

struct Bytes {
    const void *start;
    size_t count;

    bool overlaps(Bytes other) const {
        const auto own = reinterpret_cast<uintptr_t>(start),
                   others = reinterpret_cast<uintptr_t>(other.start);
        return count && other.count && own < others + other.count && others < own + count;
    }
};

template <class Key>
bool writes_overlap(const Job<Key> &job, Bytes scratch) {
    constexpr int INPUTS = 2, ARRAYS = 5;
    const size_t keys = job.n * sizeof(Key), values = job.in.values ? job.n * sizeof(uint32_t) : 0;
    const Bytes arrays[ARRAYS] = {{job.in.keys, keys},
                                  {job.in.values, values},
                                  {job.out.keys, keys},
                                  {job.out.values, values},
                                  scratch};
    for (int written = INPUTS; written < ARRAYS; written++)
        for (int other = 0; other < written; other++)
            if (arrays[written].overlaps(arrays[other]))
                return true;
    return false;
}

template <bool PAIRS, class T>
rungs_status sort_as_bits(const T *keys, T *sorted, const uint32_t *values, uint32_t *sorted_values,
                          uint64_t n, void *scratch, size_t scratch_bytes, cudaStream_t stream) {
    using Key = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
    const Job<Key> job = {{reinterpret_cast<const Key *>(keys), values},
                          {reinterpret_cast<Key *>(sorted), sorted_values},
                          n,
                          Order<Key>::template of<T>()};
    const size_t needed = scratch_for<Key>(n, PAIRS * sizeof *values);
    if (rungs_status refused = check_arguments(
            {{keys, n}, {sorted, n}, {values, PAIRS * n}, {sorted_values, PAIRS * n}}, scratch,
            scratch_bytes, needed))
        return refused;
    if (writes_overlap(job, {scratch, needed}))
        return RUNGS_BAD_ARGUMENT;
    if (are_few_keys<Key>(n))
        return status_of(launch(sort_few_keys<Key>, launch_for_few_keys<Key>(n, stream), job));
    return status_of(launch_trips<LargeTile<Key, PAIRS>>(job, scratch, stream));
}

} // namespace

size_t rungs_cuda_sort_scratch(uint64_t n, size_t key_bytes, size_t value_bytes) {
    return key_bytes == 4 ? scratch_for<uint32_t>(n, value_bytes)
                          : scratch_for<uint64_t>(n, value_bytes);
}

#define DEFINE_SORTS(name, T)                                                                      \
    rungs_status rungs_cuda_sort_##name(const T *keys, T *sorted, uint64_t n, void *scratch,       \
                                        size_t scratch_bytes, rungs_stream stream) {               \
        return sort_as_bits<false>(keys, sorted, nullptr, nullptr, n, scratch, scratch_bytes,      \
                                   stream);                                                        \
    }                                                                                              \
    rungs_status rungs_cuda_sort_pairs_##name(const T *keys, T *sorted, const uint32_t *values,    \
                                              uint32_t *sorted_values, uint64_t n, void *scratch,  \
                                              size_t scratch_bytes, rungs_stream stream) {         \
        return sort_as_bits<true>(keys, sorted, values, sorted_values, n, scratch, scratch_bytes,  \
                                  stream);                                                         \
    }

DEFINE_SORTS(u32, uint32_t)
DEFINE_SORTS(i32, int32_t)
DEFINE_SORTS(f32, float)
DEFINE_SORTS(u64, uint64_t)
DEFINE_SORTS(i64, int64_t)
DEFINE_SORTS(f64, double)
