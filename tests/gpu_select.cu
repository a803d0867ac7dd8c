// The GPU library's selections at any length, with each array aligned apart from the others. The
// answers come from the CPU library. Also the bits of a float sum by key, at any address.
#include "rungs_cuda.h"
#include "tests/gpu_arrays.cuh"

namespace {

struct Width {
    decltype(&rungs_select_indices_u8) answer;
    decltype(&rungs_cuda_select_u8) values;
    decltype(&rungs_cuda_select_indices_u8) indices;
    decltype(&rungs_cuda_range_bitmap_u8) bitmap;
};
#define WIDTH(type)                                                                                \
    Width {                                                                                        \
        rungs_select_indices_##type, rungs_cuda_select_##type, rungs_cuda_select_indices_##type,   \
            rungs_cuda_range_bitmap_##type                                                         \
    }

std::vector<uint8_t> random_mask(uint64_t bytes) {
    const uint64_t percent = random_bits() % 4 ? random_bits() % 101 : random_bits() % 2 * 100;
    const uint8_t set = random_bits() % 4 ? 0 : 0xff;
    std::vector<uint8_t> mask(bytes);
    for (uint8_t &byte : mask)
        if (const uint64_t bits = random_bits(); bits / 256 % 100 < percent)
            byte = bits | set;
    return mask;
}

template <class T>
rungs_filter random_filter(rungs_filter_kind by) {
    rungs_filter filter = {by};
    filter.closed = random_bits() % 2;
    filter.hi.u = static_cast<T>(random_bits()) >> (by != RUNGS_BY_UNSIGNED_RANGE);
    filter.lo.u = by == RUNGS_BY_UNSIGNED_RANGE ? filter.hi.u / 4 : -(filter.hi.u / 2);
    if (by == RUNGS_BY_FLOAT_RANGE)
        filter.lo.f = random_bits() % 2 ? -1e-9 : 0, filter.hi.f = 1e20;
    return filter;
}

template <class T>
void check_filter(const Width &calls, const std::vector<T> &items, rungs_filter filter) {
    const uint64_t n = items.size();
    const bool by_mask = filter.by <= RUNGS_BY_BITS;
    const auto flags = random_mask(!by_mask ? 0 : filter.by == RUNGS_BY_BYTES ? n : (n + 7) / 8);
    std::vector<uint64_t> positions(n);
    std::vector<uint8_t> marks((n + 7) / 8);
    std::vector<T> values;
    uint64_t kept = 0;
    filter.mask = flags.data();
    calls.answer(items.data(), positions.data(), n, filter, &kept, 1);
    positions.resize(kept);
    for (uint64_t i : positions) {
        values.push_back(items[i]);
        marks[i / 8] |= 1 << i % 8;
    }

    const size_t bytes = rungs_cuda_select_scratch(n);
    GuardedArray<char> scratch(bytes);
    GuardedArray<T> in(items), out(n);
    GuardedArray<uint8_t> mask(flags), bitmap(marks.size());
    GuardedArray<uint64_t> indices(kept), count(1), listed(1);
    filter.mask = mask;
    expect(!calls.values(in, out, n, filter, count, scratch, bytes, 0) && count.holds({kept}) &&
               out.holds(values),
           "select", n);
    expect(!calls.indices(in, indices, n, filter, listed, scratch, bytes, 0) &&
               listed.holds({kept}) && indices.holds(positions),
           "select indices", n);
    if (!by_mask)
        expect(!calls.bitmap(in, bitmap, n, filter, 0) && bitmap.holds(marks), "range bitmap", n);
}

template <class T>
void check_width(const Width &calls) {
    for (uint64_t n : test_lengths(std::max<size_t>(sizeof(T), 2))) {
        std::vector<T> items(n);
        for (T &item : items)
            item = random_bits();
        const int range = RUNGS_BY_UNSIGNED_RANGE + random_bits() % (sizeof(T) < 4 ? 2 : 3);
        for (auto by : {RUNGS_BY_BYTES, RUNGS_BY_BITS, static_cast<rungs_filter_kind>(range)})
            check_filter(calls, items, random_filter<T>(by));
    }
}

void check_same_bits(uint64_t n) {
    std::vector<uint32_t> all_keys(n);
    std::vector<float> items(n), first;
    for (uint64_t i = 0; i < n; i++) {
        all_keys[i] = std::min(i, n / 2) / 777;
        items[i] = random_bits() % 1000 / 7.0f;
    }
    const size_t bytes = rungs_cuda_reduce_by_key_scratch(n);
    for (int run = 0; run < 6; run++) {
        GuardedArray<char> scratch(bytes);
        GuardedArray<uint32_t> keys(all_keys), out_keys(n);
        GuardedArray<float> in(items), out(n);
        GuardedArray<uint64_t> runs(1);
        const bool ok = !rungs_cuda_reduce_by_key_sum_f32({keys, out_keys, 4}, in, out, n, runs,
                                                          scratch, bytes, 0);
        if (first.empty()) {
            first.resize(all_keys.back() + 1);
            cudaMemcpy(first.data(), out, first.size() * sizeof(float), cudaMemcpyDeviceToHost);
        }
        expect(ok && runs.holds({first.size()}) && out.holds(first), "same bits by key", n);
    }
}

} // namespace

int main() {
    if (!has_gpu())
        return SKIPPED;
    check_width<uint8_t>(WIDTH(u8));
    check_width<uint16_t>(WIDTH(u16));
    check_width<uint32_t>(WIDTH(u32));
    check_width<uint64_t>(WIDTH(u64));
    for (uint64_t n : {3000, 6000, 100003, 5000011})
        check_same_bits(n);
    return report();
}
