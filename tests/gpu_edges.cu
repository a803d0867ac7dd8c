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

// The runs' typical length changes now and then, as in a picture.
void make_runs(uint64_t n, std::vector<uint8_t> &values, std::vector<uint32_t> &lengths) {
    const int widest = random_bits() % 14;
    for (uint64_t most = 1; n > 0; n -= lengths.back()) {
        if (random_bits() % 1024 <= most / 16)
            most = uint64_t{1} << random_bits() % (widest + 1);
        lengths.push_back(std::min(n, 1 + random_bits() % most));
        values.push_back((values.empty() ? 0 : values.back() + 1) + random_bits() % 2 * 127);
    }
}

void check_decode(const std::vector<uint8_t> &run_values, const std::vector<uint32_t> &run_lengths,
                  const std::vector<uint8_t> &data) {
    const uint64_t n = data.size(), runs = run_values.size();
    const size_t bytes = rungs_cuda_rle_decode_scratch(runs);
    GuardedArray<char> scratch(bytes);
    GuardedArray<uint8_t> values(run_values), out(n);
    GuardedArray<uint32_t> lengths(run_lengths), status(1);
    GuardedArray<uint64_t> length(1);
    auto gives = [&](uint64_t capacity, uint32_t verdict) {
        return !rungs_cuda_rle_decode(values, lengths, runs, out, capacity, length, status, scratch,
                                      bytes, 0) &&
               length.holds({n}) && status.holds({verdict});
    };
    if (n > 0)
        expect(gives(n - 1, RUNGS_OUTPUT_TOO_SMALL) && out.holds({}), "rle-decode without room", n);
    expect(gives(n, RUNGS_OK) && out.holds(data), "rle-decode", n);
}

void check_runs(uint64_t n) {
    std::vector<uint8_t> run_values, data;
    std::vector<uint32_t> run_lengths;
    make_runs(n, run_values, run_lengths);
    for (size_t run = 0; run < run_values.size(); run++)
        data.insert(data.end(), run_lengths[run], run_values[run]);

    const size_t bytes = rungs_cuda_rle_encode_scratch(n);
    GuardedArray<char> scratch(bytes);
    GuardedArray<uint8_t> in(data), values(n);
    GuardedArray<uint32_t> lengths(n);
    GuardedArray<uint64_t> runs(1);
    expect(!rungs_cuda_rle_encode(in, n, values, lengths, runs, scratch, bytes, 0) &&
               runs.holds({run_values.size()}) && values.holds(run_values) &&
               lengths.holds(run_lengths),
           "rle-encode", n);

    for (int i = 0; i < 3; i++) {
        const size_t at = random_bits() % (run_values.size() + 1), empty = random_bits() % 600;
        run_values.insert(run_values.begin() + at, empty, static_cast<uint8_t>(random_bits()));
        run_lengths.insert(run_lengths.begin() + at, empty, 0);
    }
    check_decode(run_values, run_lengths, data);
}

// One run that has to be cut, from a misaligned start. It is encoded again after decoding.
void check_longest_run() {
    constexpr uint64_t n = uint64_t{RUNGS_MAX_RUN} + 6;
    uint8_t *data;
    if (cudaMalloc(&data, n + 3) != cudaSuccess) {
        puts("the card has no room for the longest run");
        cudaGetLastError();
        return;
    }
    const size_t bytes =
        std::max(rungs_cuda_rle_encode_scratch(n), rungs_cuda_rle_decode_scratch(2));
    GuardedArray<char> scratch(bytes);
    GuardedArray<uint8_t> values(2);
    GuardedArray<uint32_t> lengths(2), status(1);
    GuardedArray<uint64_t> count(1);
    auto encodes = [&] {
        return !rungs_cuda_rle_encode(data + 3, n, values, lengths, count, scratch, bytes, 0) &&
               count.holds({2}) && values.holds({7, 7}) && lengths.holds({RUNGS_MAX_RUN, 6});
    };
    cudaMemset(data, 7, n + 3);
    expect(encodes(), "rle-encode of the longest run", n);
    cudaMemset(data, 0, n + 3);
    expect(
        !rungs_cuda_rle_decode(values, lengths, 2, data + 3, n, count, status, scratch, bytes, 0) &&
            count.holds({n}) && encodes(),
        "rle-decode of the longest run", n);
    cudaFree(data);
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
    for (int i = 0; i < 3; i++)
        for (uint64_t n : test_lengths(1))
            check_runs(n);
    check_decode({}, {}, {});
    check_longest_run();
    for (uint64_t n : {0, 1, 3, 5000, 100001, 7000001}) {
        check_zeros<float>(rungs_cuda_scan_sum_f32, rungs_cuda_reduce_sum_f32, n);
        check_zeros<double>(rungs_cuda_scan_sum_f64, rungs_cuda_reduce_sum_f64, n);
    }
    check_errors();
    return report();
}
