// Walks the runs for the tuned decoder (expand.cuh), a batch at a time, and marks where they start.
#pragma once

#include "gpu/rle-decode/byte_batches.cuh"

namespace expand {

constexpr int WINDOW_ROWS = 4;

template <class T>
constexpr int WINDOW = WINDOW_ROWS *ROW_BYTES / sizeof(T); // items

// A window's words, and a spare one for each lane.
template <class T>
constexpr int WINDOW_WORDS = WINDOW<T> / IN_WORD<T> + WARP;

// From item `at` to the end of its word. A mark outside the window goes to a spare word, which
// costs less than a branch around the atomic. Shared memory has no XOR of 64 bits.
template <class T>
__device__ void mark(T *window, unsigned at, Word<T> change) {
    const unsigned place = min(at & ~(IN_WORD<T> - 1u), WINDOW<T> + IN_WORD<T> * lane_index());
    uint32_t *word = reinterpret_cast<uint32_t *>(window + place);
    atomicXor(word, static_cast<uint32_t>(shift_up<T>(change, at)));
    if constexpr (sizeof(T) == 8)
        atomicXor(word + 1, static_cast<uint32_t>(change >> 32));
}

template <class T>
class Marks {
  public:
    __device__ Marks(const Input<T> &input, uint32_t group, int64_t span_start)
        : batches_(input, group) {
        batches_.advance(input.digest.groups[group] / 2 - span_start);
    }

    // A word full of the item before the span. Only the first batch has runs that start there.
    __device__ Word<T> fill_before() const {
        Word<T> fill = 0;
#pragma unroll
        for (int k = 0; k < OWN; k++)
            fill ^= batches_.places.starts[k] < 0 ? batches_.change(k) : 0;
        return warp_reduce<Xor<Word<T>>>(fill);
    }

    // Marks every run that starts in the window, and returns false only if none does.
    __device__ bool lay(T *window, int window_start) {
        const Places<OWN> &places = batches_.places;
        bool any = false;
        for (;; batches_.advance(places.end)) {
            if (__any_sync(ALL_LANES, places.starts[0] < window_start + WINDOW<T> &&
                                          places.starts[OWN - 1] >= window_start)) {
                any = true;
#pragma unroll
                for (int k = 0; k < OWN; k++)
                    mark(window, places.starts[k] - window_start, batches_.change(k));
            }
            if (places.end >= window_start + WINDOW<T> || !batches_.has_more())
                return any;
        }
    }

  private:
    static constexpr int OWN = Batches<T>::OWN;
    Batches<T> batches_;
};

} // namespace expand
