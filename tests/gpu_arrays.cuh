// For the GPU tests: arrays that start anywhere, between guards, and a tally of checks.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <random>
#include <vector>

constexpr int SKIPPED = 77;

inline bool has_gpu() {
    int cards = 0;
    if (cudaGetDeviceCount(&cards) == cudaSuccess && cards > 0)
        return true;
    puts("skipped: there is no GPU to run on");
    return false;
}

inline std::mt19937_64 random_bits;

// Lengths that meet each path: a part of a row, one tile, one turn, and several of full tiles.
inline std::vector<uint64_t> test_lengths(size_t item_bytes) {
    std::vector<uint64_t> lengths = {0, 1, 2, 31, 33, 4096, (24 << 20) / item_bytes};
    for (int bits = 4; bits <= 20; bits++)
        for (int i = 0; i < 3; i++)
            lengths.push_back(((1 << bits) + random_bits() % (1 << bits)) / item_bytes);
    // Full tiles need an input just short of a whole number of turns, or a long one.
    lengths.push_back(((44 << 20) + random_bits() % 1000) / item_bytes);
    return lengths;
}

// Full of junk. Half of these arrays are aligned, and the others have only their type's alignment.
template <class T>
class GuardedArray {
  public:
    explicit GuardedArray(uint64_t count)
        : front_(GUARD + (random_bits() % 2 ? random_bits() % 128 / alignof(T) * alignof(T) : 0)),
          bytes_(front_ + count * sizeof(T) + GUARD) {
        cudaMalloc(&memory_, bytes_);
        cudaMemset(memory_, JUNK, bytes_);
    }
    explicit GuardedArray(const std::vector<T> &from) : GuardedArray(from.size()) {
        cudaMemcpy(*this, from.data(), from.size() * sizeof(T), cudaMemcpyHostToDevice);
    }
    GuardedArray(const GuardedArray &) = delete;
    ~GuardedArray() { cudaFree(memory_); }

    operator T *() const { return reinterpret_cast<T *>(memory_ + front_); }

    // Whether it starts with these, and every other byte, the guards' too, is as it was.
    template <class Same>
    bool holds(const std::vector<T> &expected, Same same) const {
        std::vector<uint8_t> all(bytes_);
        auto is_junk = [](uint8_t byte) { return byte == JUNK; };
        const T *items = reinterpret_cast<const T *>(all.data() + front_);
        return cudaMemcpy(all.data(), memory_, bytes_, cudaMemcpyDeviceToHost) == cudaSuccess &&
               std::equal(expected.begin(), expected.end(), items, same) &&
               std::all_of(all.begin(), all.begin() + front_, is_junk) &&
               std::all_of(all.begin() + front_ + expected.size() * sizeof(T), all.end(), is_junk);
    }
    bool holds(const std::vector<T> &expected) const {
        return holds(expected,
                     [](const T &a, const T &b) { return memcmp(&a, &b, sizeof a) == 0; });
    }

  private:
    static constexpr int GUARD = 256, JUNK = 0xa5;
    size_t front_, bytes_;
    char *memory_ = nullptr;
};

inline int passed, failed;

inline void expect(bool ok, const char *what, uint64_t n = 0) {
    if (!ok)
        printf("FAILED %s, n = %llu\n", what, static_cast<unsigned long long>(n));
    (ok ? passed : failed)++;
}

inline int report() {
    printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
