// The GPU library's passes at any length, with each array aligned apart from the others; the signs
// of zero sums; and how errors are reported.
#include <thread>

#include "rungs_cuda.h"
#include "tests/gpu_arrays.cuh"

namespace {

template <class T, class Compact>
void check_compact(Compact compact, uint64_t n) {
    const uint64_t percent = random_bits() % 101;
    std::vector<T> items(n), kept;
    for (T &item : items)
        if (random_bits() % 100 < percent)
            kept.push_back(item = random_bits() | 1);
    const size_t bytes = rungs_cuda_compact_scratch(n);
    GuardedArray<char> scratch(bytes);
    GuardedArray<T> in(items), out(n);
    GuardedArray<uint64_t> count(1);
    expect(!compact(in, out, n, count, scratch, bytes, 0) && count.holds({kept.size()}) &&
               out.holds(kept),
           "compact", n);
}

template <class T, class Scan, class Reduce>
void check_zeros(Scan scan, Reduce reduce, uint64_t n) {
    const size_t bytes = std::max(rungs_cuda_scan_scratch(n), rungs_cuda_reduce_scratch(n));
    std::vector<T> zeros(n, -T{});
    GuardedArray<char> scratch(bytes);
    GuardedArray<T> in(zeros), out(n), total(1);
    expect(!reduce(in, total, n, scratch, bytes, 0) && total.holds({n ? -T{} : T{}}), "sum of -0",
           n);
    expect(!scan(in, out, n, RUNGS_INCLUSIVE, scratch, bytes, 0) && out.holds(zeros),
           "inclusive scan of -0", n);
    if (n > 0)
        zeros[0] = T{};
    expect(!scan(in, out, n, RUNGS_EXCLUSIVE, scratch, bytes, 0) && out.holds(zeros),
           "exclusive scan of -0", n);
}

// This program shares its CUDA runtime with the kernels, as one with its own operator does.
void check_errors() {
    constexpr uint64_t n = 1 << 20;
    const size_t bytes = rungs_cuda_scan_scratch(n);
    GuardedArray<char> scratch(bytes);
    GuardedArray<uint32_t> items(n);
    auto scan = [&] {
        return rungs_cuda_scan_sum_u32(items, items, n, RUNGS_INCLUSIVE, scratch, bytes, 0);
    };

    void *too_much;
    cudaMalloc(&too_much, size_t{1} << 60);
    expect(scan() == RUNGS_OK && rungs_cuda_last_error(nullptr) == 0,
           "the caller's error is not ours");
    expect(cudaGetLastError() == cudaErrorMemoryAllocation, "the caller's error is kept");

    // Stream 0 cannot be used while a stream that it would wait for is being captured.
    cudaStream_t captured;
    cudaGraph_t graph;
    cudaStreamCreate(&captured);
    cudaStreamBeginCapture(captured, cudaStreamCaptureModeRelaxed);
    const rungs_status status = scan();
    cudaStreamEndCapture(captured, &graph);
    cudaStreamDestroy(captured);
    cudaGetLastError();
    const char *text = "";
    expect(status == RUNGS_DEVICE_ERROR &&
               rungs_cuda_last_error(&text) == cudaErrorStreamCaptureImplicit &&
               strcmp(text, cudaGetErrorString(cudaErrorStreamCaptureImplicit)) == 0,
           "our error is named");
    std::thread([] {
        expect(rungs_cuda_last_error(nullptr) == 0, "an error is its thread's own");
    }).join();
    expect(scan() == RUNGS_OK, "the next call works");
}

// With no card, every launch fails, and says why.
bool names_the_missing_card() {
    static char scratch[1 << 16];
    uint32_t total;
    const char *text = "";
    return rungs_cuda_reduce_sum_u32(nullptr, &total, 0, scratch, sizeof scratch, 0) ==
               RUNGS_DEVICE_ERROR &&
           rungs_cuda_last_error(&text) != 0 && *text;
}

} // namespace

int main() {
    if (!has_gpu())
        return names_the_missing_card() ? SKIPPED : 1;
    for (uint64_t n : test_lengths(4))
        check_compact<uint32_t>(rungs_cuda_compact_u32, n);
    for (uint64_t n : test_lengths(8))
        check_compact<uint64_t>(rungs_cuda_compact_u64, n);
    for (uint64_t n : {0, 1, 3, 5000, 100001, 7000001}) {
        check_zeros<float>(rungs_cuda_scan_sum_f32, rungs_cuda_reduce_sum_f32, n);
        check_zeros<double>(rungs_cuda_scan_sum_f64, rungs_cuda_reduce_sum_f64, n);
    }
    check_errors();
    return report();
}
