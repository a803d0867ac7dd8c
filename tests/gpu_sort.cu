// The GPU library's sort against std::stable_sort: every type, awkward keys, any alignment, and a
// card that serves a warp's atomics out of order.
#include <cmath>
#include <limits>
#include <numeric>

#include "gpu/sort/launcher.cuh"
#include "rungs_cuda.h"
#include "tests/gpu_arrays.cuh"

namespace {

template <class T>
using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

template <class To, class From>
To same_bits(From from) {
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

// The order by its definition, with none of the library's arithmetic on bits.
template <class T>
bool comes_before(T a, T b) {
    if constexpr (std::is_floating_point_v<T>) {
        auto side = [](T key) { return std::isnan(key) ? std::signbit(key) ? -1 : 1 : 0; };
        if (side(a) != side(b))
            return side(a) < side(b);
        if (side(a))
            return side(a) > 0 ? same_bits<Bits<T>>(a) < same_bits<Bits<T>>(b)
                               : same_bits<Bits<T>>(b) < same_bits<Bits<T>>(a);
    }
    return a < b;
}

enum Mixture {
    ANY_BITS,
    SOME_EXTREMES,
    ONLY_EXTREMES,
    FEW_BITS,
    SOME_BYTES,
    ALL_BUT_ONE,
    MIXTURES
};

template <class T>
std::vector<T> make_keys(uint64_t n, Mixture mixture) {
    using Limits = std::numeric_limits<T>;
    constexpr Bits<T> sign = sorting::Order<Bits<T>>::SIGN;
    const Bits<T> extremes[] = {0, 1, sign - 1, same_bits<Bits<T>>(Limits::infinity()),
                                same_bits<Bits<T>>(Limits::quiet_NaN())};
    const Bits<T> usual = random_bits(), bytes = (random_bits() & 0x0101010101010101) * 0xff;
    auto draw = [&]() -> Bits<T> {
        if (mixture == ONLY_EXTREMES || (mixture == SOME_EXTREMES && random_bits() % 16 == 0))
            return extremes[random_bits() % std::size(extremes)] | (random_bits() & sign);
        if (mixture == FEW_BITS)
            return random_bits() & random_bits() & random_bits() & random_bits();
        if (mixture == SOME_BYTES)
            return usual ^ (random_bits() & bytes);
        return mixture == ALL_BUT_ONE ? usual : random_bits();
    };
    std::vector<T> keys(n);
    for (T &key : keys)
        key = same_bits<T>(draw());
    if (n > 0 && mixture == ALL_BUT_ONE)
        keys[random_bits() % n] = same_bits<T>(static_cast<Bits<T>>(random_bits()));
    return keys;
}

template <class T>
struct Case {
    std::vector<T> keys, sorted;
    std::vector<uint32_t> values, sorted_values;

    Case(uint64_t n, Mixture mixture) : keys(make_keys<T>(n, mixture)) {
        std::vector<std::pair<T, uint32_t>> pairs;
        for (T key : keys)
            pairs.push_back({key, values.emplace_back(random_bits())});
        std::stable_sort(pairs.begin(), pairs.end(),
                         [](auto a, auto b) { return comes_before(a.first, b.first); });
        for (auto [key, value] : pairs) {
            sorted.push_back(key);
            sorted_values.push_back(value);
        }
    }

    // `sort` is called as the library's sorts of pairs are.
    template <class Sort>
    bool is_solved_by(bool pairs, Sort sort) const {
        const uint64_t n = keys.size();
        const size_t bytes = rungs_cuda_sort_scratch(n, sizeof(T), pairs ? 4 : 0);
        GuardedArray<T> in(keys), out(n);
        GuardedArray<uint32_t> values_in(values), values_out(n);
        GuardedArray<char> scratch(bytes);
        return sort(in, out, values_in, values_out, n, scratch, bytes, nullptr) == RUNGS_OK &&
               out.holds(sorted) && in.holds(keys) && values_in.holds(values) &&
               values_out.holds(pairs ? sorted_values : std::vector<uint32_t>()) &&
               scratch.holds(std::vector<char>(bytes), [](char, char) { return true; });
    }
};

template <class T, class SortKeys, class SortPairs>
void check_type(SortKeys sort_keys, SortPairs sort_pairs, const char *name) {
    auto check = [&](uint64_t n, Mixture mixture) {
        const Case<T> one(n, mixture);
        auto without_values = [&](T *in, T *out, uint32_t *, uint32_t *, uint64_t, char *scratch,
                                  size_t bytes, rungs_stream stream) {
            return sort_keys(in, out, n, scratch, bytes, stream);
        };
        expect(one.is_solved_by(false, without_values) && one.is_solved_by(true, sort_pairs), name,
               n);
    };
    for (uint64_t n : {0, 1, 33, 4096, 4097, 8192, 8193, 12001, 20011, 100003})
        for (int mixture = 0; mixture < MIXTURES; mixture++)
            check(n, Mixture(mixture));
    for (int bits = 6; bits <= 19; bits++)
        check((1 << bits) + random_bits() % (1 << bits), Mixture(random_bits() % MIXTURES));

    if (std::is_floating_point_v<T>)
        check(5000011, SOME_EXTREMES); // more than one turn of the largest tiles

    GuardedArray<T> keys(2);
    expect(sort_pairs(keys, keys, nullptr, nullptr, 1, nullptr, 0, 0) == RUNGS_BAD_ARGUMENT &&
               sort_keys(keys, keys + 1, 2, nullptr, 0, 0) == RUNGS_BAD_ARGUMENT &&
               sort_keys(keys, keys, 1 << 20, keys, sizeof(T), 0) == RUNGS_SCRATCH_TOO_SMALL,
           "bad arguments are refused");
}

// Rows in which lanes share a counter are numbered as they come. These ones are served backwards.
__device__ unsigned rows_shared, first_backwards, last_backwards;

template <class Key, bool PAIRS>
struct Disorderly : sorting::Shape<Key, PAIRS, 512, 8, 4> {
    __device__ static unsigned take_slot(unsigned *counter) {
        const unsigned active = __activemask();
        const unsigned alike = __match_any_sync(active, reinterpret_cast<uintptr_t>(counter));
        const bool is_shared = __any_sync(active, __popc(alike) > 1);
        unsigned row = 0, first_slot = 0;
        if (is_shared && lane_index() == __ffs(active) - 1)
            row = atomicAdd(&rows_shared, 1);
        if (lane_index() == __ffs(alike) - 1)
            first_slot = atomicAdd(counter, __popc(alike));
        row = __shfl_sync(active, row, __ffs(active) - 1);
        first_slot = __shfl_sync(active, first_slot, __ffs(alike) - 1);
        const int earlier = __popc(alike & lanes_below());
        const bool backwards = row >= first_backwards && row <= last_backwards;
        return first_slot + (backwards ? __popc(alike) - 1 - earlier : earlier);
    }
};

// Returns how many rows shared a counter.
template <class T, bool PAIRS>
unsigned sort_in_disorder(const Case<T> &one, unsigned first, unsigned last) {
    using Key = Bits<T>;
    unsigned rows = 0;
    cudaMemcpyToSymbol(rows_shared, &rows, sizeof rows);
    cudaMemcpyToSymbol(first_backwards, &first, sizeof first);
    cudaMemcpyToSymbol(last_backwards, &last, sizeof last);
    auto sort = [](T *in, T *out, uint32_t *values_in, uint32_t *values_out, uint64_t n,
                   char *scratch, size_t, rungs_stream stream) {
        const sorting::Job<Key> job = {{reinterpret_cast<Key *>(in), values_in},
                                       {reinterpret_cast<Key *>(out), values_out},
                                       n,
                                       sorting::Order<Key>::template of<T>()};
        return status_of(sorting::launch_trips<Disorderly<Key, PAIRS>>(job, scratch, stream));
    };
    expect(one.is_solved_by(PAIRS, sort), "atomics out of order", one.keys.size());
    cudaMemcpyFromSymbol(&rows, rows_shared, sizeof rows);
    return rows;
}

// All rows backwards, which must end the use of atomics; and then one row, anywhere in the sort.
template <class T, bool PAIRS>
void check_fallback() {
    for (uint64_t n : {8193, 30011, 600011})
        for (Mixture mixture : {ANY_BITS, SOME_EXTREMES, FEW_BITS}) {
            const Case<T> one(n, mixture);
            const unsigned rows = sort_in_disorder<T, PAIRS>(one, UINT_MAX, UINT_MAX);
            const unsigned rows_until_caught = sort_in_disorder<T, PAIRS>(one, 0, UINT_MAX);
            if (mixture == ANY_BITS)
                expect(rows_until_caught > 0 && rows_until_caught < rows, "votes take over", n);
            for (int i = 0; rows > 0 && i < (n < 100000 ? 10 : 2); i++) {
                const unsigned row = random_bits() % rows;
                sort_in_disorder<T, PAIRS>(one, row, row);
            }
        }
}

// Key i is a shuffled i, and so the last is a second 0; or all are 7 but the last, which is 0.
constexpr uint64_t LONGEST = (uint64_t{1} << 32) + 1;
__device__ bool is_wrong;

__global__ void fill_longest(uint32_t *keys, bool shuffled) {
    for (uint64_t i = thread_index(); i < LONGEST; i += thread_count()) {
        const uint32_t product = i * 0x9e3779b1;
        keys[i] = shuffled ? product ^ product >> 15 : i < LONGEST - 1 ? 7 : 0;
    }
}

__global__ void judge_longest(const uint32_t *sorted, bool shuffled) {
    for (uint64_t i = thread_index(); i < LONGEST; i += thread_count())
        if (sorted[i] != (i == 0 ? 0 : shuffled ? i - 1 : 7))
            is_wrong = true;
}

void check_longest() {
    const size_t bytes = rungs_cuda_sort_scratch(LONGEST, sizeof(uint32_t), 0);
    uint32_t *keys;
    if (cudaMalloc(&keys, 2 * LONGEST * sizeof *keys + bytes) != cudaSuccess) {
        puts("the card has no room for 2^32+1 keys");
        cudaGetLastError();
        return;
    }
    uint32_t *const sorted = keys + LONGEST;
    for (bool shuffled : {true, false}) {
        bool wrong = true;
        fill_longest<<<resident_blocks(256), 256>>>(keys, shuffled);
        const rungs_status status =
            rungs_cuda_sort_u32(keys, sorted, LONGEST, sorted + LONGEST, bytes, 0);
        judge_longest<<<resident_blocks(256), 256>>>(sorted, shuffled);
        cudaMemcpyFromSymbol(&wrong, is_wrong, sizeof wrong);
        expect(status == RUNGS_OK && !wrong, "past 32 bits", LONGEST);
    }
    cudaFree(keys);
}

void check_scratch() {
    for (size_t key_bytes : {4, 8})
        for (size_t value_bytes : {0, 4}) {
            constexpr uint64_t end = uint64_t{1} << 40;
            uint64_t n = 0;
            while (n < end && 10 * rungs_cuda_sort_scratch(n, key_bytes, value_bytes) <=
                                  11 * n * (key_bytes + value_bytes))
                n += n / 65536 + 1;
            expect(n >= end, "scratch is at most one copy and a tenth", n);
            expect(rungs_cuda_sort_scratch(UINT64_MAX / 2, key_bytes, value_bytes) == SIZE_MAX,
                   "too many keys for any scratch");
        }
}

} // namespace

int main() {
    check_scratch();
    if (!has_gpu())
        return report() ? 1 : SKIPPED;
    check_type<uint32_t>(rungs_cuda_sort_u32, rungs_cuda_sort_pairs_u32, "u32");
    check_type<int32_t>(rungs_cuda_sort_i32, rungs_cuda_sort_pairs_i32, "i32");
    check_type<float>(rungs_cuda_sort_f32, rungs_cuda_sort_pairs_f32, "f32");
    check_type<uint64_t>(rungs_cuda_sort_u64, rungs_cuda_sort_pairs_u64, "u64");
    check_type<int64_t>(rungs_cuda_sort_i64, rungs_cuda_sort_pairs_i64, "i64");
    check_type<double>(rungs_cuda_sort_f64, rungs_cuda_sort_pairs_f64, "f64");
    check_fallback<float, false>();
    check_fallback<int64_t, true>();
    check_longest();
    return report();
}
