// The GPU library's run-length coding at every width and any length, with each array aligned apart
// from the others.
#include "rungs_cuda.h"
#include "tests/gpu_arrays.cuh"

namespace {

template <class T>
struct Codec {
    rungs_status (*encode)(const T *, uint64_t, T *, uint32_t *, uint64_t *, void *, size_t,
                           rungs_stream);
    rungs_status (*decode)(const T *, const uint32_t *, uint64_t, T *, uint64_t, uint64_t *,
                           uint32_t *, void *, size_t, rungs_stream);
    size_t (*decode_scratch)(uint64_t);
};

template <class T>
struct Runs {
    std::vector<T> values, data;
    std::vector<uint32_t> lengths;
};

// The runs' typical length changes now and then, as in a picture. Neighbours differ in one bit.
template <class T>
Runs<T> make_runs(uint64_t n) {
    Runs<T> made;
    const int widest = random_bits() % 14;
    T value = random_bits();
    for (uint64_t most = 1; n > 0; n -= made.lengths.back()) {
        if (random_bits() % 1024 <= most / 16)
            most = uint64_t{1} << random_bits() % (widest + 1);
        value ^= T{1} << random_bits() % (8 * sizeof(T));
        made.lengths.push_back(std::min(n, 1 + random_bits() % most));
        made.values.push_back(value);
        made.data.insert(made.data.end(), made.lengths.back(), value);
    }
    return made;
}

template <class T>
void check_encode(Codec<T> codec, const Runs<T> &made) {
    const uint64_t n = made.data.size();
    const size_t bytes = rungs_cuda_rle_encode_scratch(n);
    GuardedArray<char> scratch(bytes);
    GuardedArray<T> in(made.data), values(n), unique(n);
    GuardedArray<uint32_t> lengths(n);
    GuardedArray<uint64_t> runs(1), kept(1);
    expect(!codec.encode(in, n, values, lengths, runs, scratch, bytes, 0) &&
               runs.holds({made.values.size()}) && values.holds(made.values) &&
               lengths.holds(made.lengths),
           "rle-encode", n);
    expect(!codec.encode(in, n, unique, nullptr, kept, scratch, bytes, 0) &&
               kept.holds({made.values.size()}) && unique.holds(made.values),
           "unique", n);
}

template <class T>
void check_decode(Codec<T> codec, const Runs<T> &made) {
    const uint64_t n = made.data.size(), runs = made.values.size();
    const size_t bytes = codec.decode_scratch(runs);
    GuardedArray<char> scratch(bytes);
    GuardedArray<T> values(made.values), out(n);
    GuardedArray<uint32_t> lengths(made.lengths), status(1);
    GuardedArray<uint64_t> length(1);
    auto gives = [&](uint64_t capacity, uint32_t verdict) {
        return !codec.decode(values, lengths, runs, out, capacity, length, status, scratch, bytes,
                             0) &&
               length.holds({n}) && status.holds({verdict});
    };
    if (n > 0)
        expect(gives(n - 1, RUNGS_OUTPUT_TOO_SMALL) && out.holds({}), "rle-decode without room", n);
    expect(gives(n, RUNGS_OK) && out.holds(made.data), "rle-decode", n);
}

// One run that has to be cut, from a misaligned start. It is encoded again after decoding.
template <class T>
void check_longest_run(Codec<T> codec) {
    constexpr uint64_t n = uint64_t{RUNGS_MAX_RUN} + 6;
    constexpr T SEVENS = static_cast<T>(0x0707070707070707);
    T *data;
    if (cudaMalloc(&data, (n + 3) * sizeof(T)) != cudaSuccess) {
        puts("the card has no room for the longest run");
        cudaGetLastError();
        return;
    }
    const size_t bytes = std::max(rungs_cuda_rle_encode_scratch(n), codec.decode_scratch(2));
    GuardedArray<char> scratch(bytes);
    GuardedArray<T> values(2), unique(2);
    GuardedArray<uint32_t> lengths(2), status(1);
    GuardedArray<uint64_t> count(1);
    auto encodes = [&] {
        return !codec.encode(data + 3, n, values, lengths, count, scratch, bytes, 0) &&
               count.holds({2}) && values.holds({SEVENS, SEVENS}) &&
               lengths.holds({RUNGS_MAX_RUN, 6});
    };
    cudaMemset(data, 7, (n + 3) * sizeof(T));
    expect(encodes(), "rle-encode of the longest run", n);
    expect(!codec.encode(data + 3, n, unique, nullptr, count, scratch, bytes, 0) &&
               count.holds({1}) && unique.holds({SEVENS}),
           "unique of the longest run", n);
    cudaMemset(data, 0, (n + 3) * sizeof(T));
    expect(!codec.decode(values, lengths, 2, data + 3, n, count, status, scratch, bytes, 0) &&
               count.holds({n}) && encodes(),
           "rle-decode of the longest run", n);
    cudaFree(data);
}

template <class T>
void check(Codec<T> codec) {
    check_decode(codec, {});
    for (int round = 0; round < 2; round++)
        for (uint64_t n : test_lengths(sizeof(T))) {
            Runs<T> made = make_runs<T>(n);
            check_encode(codec, made);
            for (int i = 0; i < 3; i++) {
                const size_t at = random_bits() % (made.values.size() + 1),
                             empty = random_bits() % 600;
                made.values.insert(made.values.begin() + at, empty, static_cast<T>(random_bits()));
                made.lengths.insert(made.lengths.begin() + at, empty, 0);
            }
            check_decode(codec, made);
        }
    if (sizeof(T) <= 2)
        check_longest_run(codec);
    if (constexpr uint64_t runs = 1 << 28; sizeof(T) > 1)
        expect(codec.decode_scratch(runs) < runs * (sizeof(T) + 4) / 50, "scratch under 2%");
}

} // namespace

int main() {
    if (!has_gpu())
        return SKIPPED;
    check<uint8_t>({rungs_cuda_rle_encode, rungs_cuda_rle_decode, rungs_cuda_rle_decode_scratch});
    check<uint16_t>(
        {rungs_cuda_rle_encode_u16, rungs_cuda_rle_decode_u16, rungs_cuda_rle_decode_scratch_u16});
    check<uint32_t>(
        {rungs_cuda_rle_encode_u32, rungs_cuda_rle_decode_u32, rungs_cuda_rle_decode_scratch_u32});
    check<uint64_t>(
        {rungs_cuda_rle_encode_u64, rungs_cuda_rle_decode_u64, rungs_cuda_rle_decode_scratch_u64});
    return report();
}
