// The GPU library where timing could break it: thousands of launches with changing data in one
// scratch, on two streams from two threads, beside a kernel that fills the card, and from a graph.
// The answers come from the CPU library. Every spin is bounded, and CTest's limit catches a hang.
#include <cstdio>
#include <functional>
#include <random>
#include <thread>
#include <vector>

#include "gpu/device/warp.cuh"
#include "rungs.h"
#include "rungs_cuda.h"
#include "rungs_plugin.h"
#include "suites/sort/arguments.h"

// The look-back rungs are linked in, and register here as they would with the program.
static const rungs_rung *look_backs[4];
static int look_back_count;

void rungs_register(int, const rungs_rung *rung, int, const char *) {
    look_backs[look_back_count++] = rung;
}

namespace {

constexpr int LAUNCHES = 10000, VERSIONS = 3, SKIPPED = 77;
constexpr uint64_t BYTES = 24 << 20, WORDS = BYTES / 4; // several turns of the pipeline
constexpr size_t SCRATCH_BYTES = 32 << 20;

// One stream's memory. Every kernel's answer is `out`, cut to its length, and `count`.
struct Bench {
    cudaStream_t stream;
    uint32_t *in, *out;
    uint8_t *values;
    uint64_t *count, *faults;
    void *scratch;
};

struct Version {
    uint32_t *in, *out;
    uint64_t out_words, count;
};

struct Answer {
    uint64_t count; // 0 for a kernel that gives none
    uint64_t out_words;
};

struct Kernel {
    const char *name;
    // Fills `out` from the host's input.
    std::function<Answer(const uint32_t *in, uint32_t *out)> solve;
    std::function<rungs_status(const Bench &on)> queue;
};

template <class T>
T *device_array(uint64_t count, const T *from = nullptr) {
    T *array = nullptr;
    cudaMalloc(&array, count * sizeof(T));
    cudaMemset(array, 0, count * sizeof(T));
    if (from)
        cudaMemcpy(array, from, count * sizeof(T), cudaMemcpyHostToDevice);
    return array;
}

Bench make_bench() {
    Bench on = {nullptr,
                device_array<uint32_t>(WORDS),
                device_array<uint32_t>(BYTES),
                device_array<uint8_t>(BYTES),
                device_array<uint64_t>(1),
                device_array<uint64_t>(1),
                device_array<char>(SCRATCH_BYTES)};
    cudaStreamCreateWithFlags(&on.stream, cudaStreamNonBlocking);
    return on;
}

// Half of the words are zero, which also gives the bytes runs of mixed lengths.
Version make_version(const Kernel &kernel, int seed) {
    std::mt19937 random(seed);
    std::vector<uint32_t> in(WORDS), out(BYTES);
    for (uint32_t &word : in)
        word = random() % 2 ? random() & 0x0101ffff : 0;
    auto [count, words] = kernel.solve(in.data(), out.data());
    return {device_array(WORDS, in.data()), device_array(words, out.data()), words, count};
}

__global__ void count_faults(Bench on, Version expected) {
    bool wrong = thread_index() == 0 && expected.count && *on.count != expected.count;
    for (uint64_t i = thread_index(); i < expected.out_words; i += thread_count())
        wrong |= on.out[i] != expected.out[i];
    if (__syncthreads_or(wrong) && threadIdx.x == 0)
        atomic_add(on.faults, 1);
}

// Blocks of uneven length, so that SMs come free at odd moments.
__global__ void occupy() {
    for (long long began = clock64(); clock64() - began < 20000 * (1 + blockIdx.x % 7);)
        continue;
}

enum Setting { ALONE, TWO_STREAMS, BESIDE_A_KERNEL, FROM_A_GRAPH };
const char *const SETTING_NAMES[] = {"alone", "on two streams", "beside a kernel", "from a graph"};

bool survives(const Kernel &kernel, const Version *versions, const Bench &on, Setting setting,
              cudaStream_t other) {
    bool ok = true;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    if (setting == FROM_A_GRAPH) {
        cudaStreamBeginCapture(on.stream, cudaStreamCaptureModeGlobal);
        ok = kernel.queue(on) == RUNGS_OK;
        ok &= cudaStreamEndCapture(on.stream, &graph) == cudaSuccess &&
              cudaGraphInstantiate(&replay, graph, 0) == cudaSuccess;
    }
    cudaMemsetAsync(on.faults, 0, sizeof *on.faults, on.stream);
    for (int i = 0; ok && i < (setting == ALONE ? LAUNCHES : LAUNCHES / 10); i++) {
        const Version &version = versions[i % VERSIONS];
        cudaMemcpyAsync(on.in, version.in, BYTES, cudaMemcpyDeviceToDevice, on.stream);
        if (setting == BESIDE_A_KERNEL)
            occupy<<<2 * resident_blocks(1024), 1024, 32 << 10, other>>>();
        ok = replay ? cudaGraphLaunch(replay, on.stream) == cudaSuccess
                    : kernel.queue(on) == RUNGS_OK;
        count_faults<<<1024, 512, 0, on.stream>>>(on, version);
    }
    uint64_t faults = 1;
    cudaMemcpyAsync(&faults, on.faults, sizeof faults, cudaMemcpyDeviceToHost, on.stream);
    ok &= cudaStreamSynchronize(on.stream) == cudaSuccess;
    if (replay) {
        cudaGraphExecDestroy(replay);
        cudaGraphDestroy(graph);
    }
    return ok && faults == 0;
}

template <class Arguments>
rungs_status look_back_on(const Bench &on, const char *problem, const Arguments &arguments) {
    const rungs_rung *const *rung = look_backs;
    while (strcmp((*rung)->problem, problem) != 0)
        rung++;
    rungs_call call = {on.scratch, SCRATCH_BYTES, on.stream, (*rung)->knobs, {128, 16}};
    memcpy(call.arguments, &arguments, sizeof arguments);
    return (*rung)->run(&call);
}

Answer solve_scan(const uint32_t *in, uint32_t *out) {
    rungs_scan_sum_u32(in, out, WORDS, RUNGS_INCLUSIVE, 1);
    return {0, WORDS};
}

// Its totals take two words of a mailbox, which are posted one after the other.
Answer solve_wide_scan(const uint32_t *in, uint32_t *out) {
    std::vector<uint64_t> wide(WORDS / 2);
    memcpy(wide.data(), in, BYTES);
    rungs_scan_sum_u64(wide.data(), wide.data(), wide.size(), RUNGS_INCLUSIVE, 1);
    memcpy(out, wide.data(), BYTES);
    return {0, WORDS};
}

Answer solve_compact(const uint32_t *in, uint32_t *out) {
    uint64_t kept = 0;
    rungs_compact_u32(in, out, WORDS, &kept, 1);
    return {kept, kept};
}

const uint8_t *as_bytes(const uint32_t *words) {
    return reinterpret_cast<const uint8_t *>(words);
}

// The input is its own mask.
Answer solve_select(const uint32_t *in, uint32_t *out) {
    uint64_t kept = 0;
    rungs_select_u32(in, out, WORDS, {RUNGS_BY_BYTES, as_bytes(in)}, &kept, 1);
    return {kept, kept};
}

Answer solve_indices(const uint32_t *in, uint32_t *out) {
    std::vector<uint64_t> indices(2 * WORDS);
    uint64_t kept = 0;
    rungs_select_indices_u8(nullptr, indices.data(), indices.size(), {RUNGS_BY_BITS, as_bytes(in)},
                            &kept, 1);
    memcpy(out, indices.data(), kept * sizeof indices[0]);
    return {kept, 2 * kept};
}

// The input is its own keys, and the values are a word further on.
Answer solve_by_key(const uint32_t *in, uint32_t *out) {
    std::vector<uint32_t> keys(WORDS);
    uint64_t runs = 0;
    rungs_reduce_by_key_sum_u32({in, keys.data(), 4}, in + 1, out, WORDS - 1, &runs, 1);
    return {runs, runs};
}

Answer solve_encode(const uint32_t *in, uint32_t *out) {
    std::vector<uint8_t> values(BYTES);
    uint64_t runs = 0;
    rungs_rle_encode(as_bytes(in), BYTES, values.data(), out, &runs, 1);
    return {runs, runs};
}

// The decoder is given a slice of the words as lengths, masked small on the way.
constexpr uint64_t DECODED_RUNS = WORDS / 2;

__global__ void shorten(uint32_t *lengths) {
    lengths[thread_index()] %= 16;
}

Answer solve_decode(const uint32_t *in, uint32_t *out) {
    std::vector<uint32_t> lengths(in, in + DECODED_RUNS);
    for (uint32_t &length : lengths)
        length %= 16;
    uint64_t bytes = 0;
    rungs_rle_decode(as_bytes(in + DECODED_RUNS), lengths.data(), DECODED_RUNS,
                     reinterpret_cast<uint8_t *>(out), BYTES, &bytes, 1);
    return {bytes, bytes / 4};
}

rungs_status queue_decode(const Bench &on) {
    shorten<<<DECODED_RUNS / 256, 256, 0, on.stream>>>(on.in);
    return rungs_cuda_rle_decode(as_bytes(on.in + DECODED_RUNS), on.in, DECODED_RUNS,
                                 reinterpret_cast<uint8_t *>(on.out), BYTES, on.count,
                                 reinterpret_cast<uint32_t *>(on.values), on.scratch, SCRATCH_BYTES,
                                 on.stream);
}

Answer solve_sort(const uint32_t *in, uint32_t *out) {
    std::vector<char> scratch(rungs_sort_scratch(WORDS, 4, 0));
    rungs_sort_u32(in, out, WORDS, scratch.data(), scratch.size(), 1);
    return {0, WORDS};
}

// The first half of the words are keys, and the second their values.
constexpr uint64_t PAIRS = WORDS / 2;

Answer solve_sort_pairs(const uint32_t *in, uint32_t *out) {
    std::vector<char> scratch(rungs_sort_scratch(PAIRS, 4, 4));
    rungs_sort_pairs_u32(in, out, in + PAIRS, out + PAIRS, PAIRS, scratch.data(), scratch.size(),
                         1);
    return {0, WORDS};
}

constexpr uint32_t LINE = 32;

Answer solve_bdi(const uint32_t *in, uint32_t *out) {
    uint64_t words = 0;
    rungs_bdi_encode(as_bytes(in), BYTES, LINE, out, &words, 1);
    return {words, words};
}

Answer solve_reduce(const uint32_t *in, uint32_t *out) {
    for (uint64_t i = 0; i < WORDS; i++)
        out[0] += in[i];
    return {0, 1};
}

constexpr rungs_bins BYTE_BINS = {256, 3, 0, 256};

Answer solve_histogram(const uint32_t *in, uint32_t *out) {
    for (uint64_t i = 0; i < BYTES; i++)
        out[2 * (i % 3 * 256 + as_bytes(in)[i])]++;
    return {0, 2 * 3 * 256};
}

const Kernel KERNELS[] = {
    {"scan", solve_scan,
     [](const Bench &on) {
         return rungs_cuda_scan_sum_u32(on.in, on.out, WORDS, RUNGS_INCLUSIVE, on.scratch,
                                        SCRATCH_BYTES, on.stream);
     }},
    {"scan of u64", solve_wide_scan,
     [](const Bench &on) {
         return rungs_cuda_scan_sum_u64(reinterpret_cast<uint64_t *>(on.in),
                                        reinterpret_cast<uint64_t *>(on.out), WORDS / 2,
                                        RUNGS_INCLUSIVE, on.scratch, SCRATCH_BYTES, on.stream);
     }},
    {"compact", solve_compact,
     [](const Bench &on) {
         return rungs_cuda_compact_u32(on.in, on.out, WORDS, on.count, on.scratch, SCRATCH_BYTES,
                                       on.stream);
     }},
    {"select", solve_select,
     [](const Bench &on) {
         return rungs_cuda_select_u32(on.in, on.out, WORDS, {RUNGS_BY_BYTES, as_bytes(on.in)},
                                      on.count, on.scratch, SCRATCH_BYTES, on.stream);
     }},
    {"select indices", solve_indices,
     [](const Bench &on) {
         return rungs_cuda_select_indices_u8(nullptr, reinterpret_cast<uint64_t *>(on.out),
                                             2 * WORDS, {RUNGS_BY_BITS, as_bytes(on.in)}, on.count,
                                             on.scratch, SCRATCH_BYTES, on.stream);
     }},
    {"reduce-by-key", solve_by_key,
     [](const Bench &on) {
         return rungs_cuda_reduce_by_key_sum_u32({on.in, on.values, 4}, on.in + 1, on.out,
                                                 WORDS - 1, on.count, on.scratch, SCRATCH_BYTES,
                                                 on.stream);
     }},
    {"rle-encode", solve_encode,
     [](const Bench &on) {
         return rungs_cuda_rle_encode(as_bytes(on.in), BYTES, on.values, on.out, on.count,
                                      on.scratch, SCRATCH_BYTES, on.stream);
     }},
    {"rle-decode", solve_decode, queue_decode},
    {"reduce", solve_reduce,
     [](const Bench &on) {
         return rungs_cuda_reduce_sum_u32(on.in, on.out, WORDS, on.scratch, SCRATCH_BYTES,
                                          on.stream);
     }},
    {"histogram", solve_histogram,
     [](const Bench &on) {
         return rungs_cuda_histogram_u8(as_bytes(on.in), BYTES / 3, BYTE_BINS,
                                        reinterpret_cast<uint64_t *>(on.out), on.stream);
     }},
    {"sort", solve_sort,
     [](const Bench &on) {
         return rungs_cuda_sort_u32(on.in, on.out, WORDS, on.scratch, SCRATCH_BYTES, on.stream);
     }},
    {"sort of pairs", solve_sort_pairs,
     [](const Bench &on) {
         return rungs_cuda_sort_pairs_u32(on.in, on.out, on.in + PAIRS, on.out + PAIRS, PAIRS,
                                          on.scratch, SCRATCH_BYTES, on.stream);
     }},
    {"bdi-encode", solve_bdi,
     [](const Bench &on) {
         return rungs_cuda_bdi_encode(as_bytes(on.in), BYTES, LINE, on.out, on.count, on.scratch,
                                      SCRATCH_BYTES, on.stream);
     }},
    {"look-back scan", solve_scan,
     [](const Bench &on) {
         return look_back_on(on, "scan", rungs_scan_args{on.in, on.out, WORDS, RUNGS_INCLUSIVE});
     }},
    {"look-back compact", solve_compact,
     [](const Bench &on) {
         return look_back_on(on, "compact", rungs_compact_args{on.in, on.out, WORDS, on.count});
     }},
    {"look-back sort", solve_sort,
     [](const Bench &on) {
         return look_back_on(on, "sort", rungs_sort_args{on.in, on.out, nullptr, nullptr, WORDS});
     }},
    {"look-back rle-encode", solve_encode,
     [](const Bench &on) {
         return look_back_on(
             on, "rle-encode",
             rungs_rle_encode_args{as_bytes(on.in), BYTES, on.values, on.out, on.count});
     }},
};

bool refuses_bad_arguments(const Bench &on) {
    return rungs_cuda_scan_sum_u32(on.in, on.out, WORDS, RUNGS_INCLUSIVE, on.scratch, 1,
                                   on.stream) == RUNGS_SCRATCH_TOO_SMALL &&
           rungs_cuda_compact_u32(nullptr, on.out, 1, on.count, on.scratch, SCRATCH_BYTES,
                                  on.stream) == RUNGS_BAD_ARGUMENT &&
           rungs_cuda_histogram_u8(on.values, 1, {0, 1, 0, 256}, on.count, on.stream) ==
               RUNGS_BAD_ARGUMENT;
}

} // namespace

int main() {
    if (int cards = 0; cudaGetDeviceCount(&cards) != cudaSuccess || cards == 0) {
        puts("skipped: there is no GPU to run on");
        return SKIPPED;
    }
    const Bench first = make_bench(), second = make_bench();
    int passed = 0, failed = 0;
    auto report = [&](bool ok, const char *what, const char *how) {
        printf("%s %s %s\n", ok ? "ok    " : "FAILED", what, how);
        fflush(stdout);
        (ok ? passed : failed)++;
    };
    report(refuses_bad_arguments(first), "bad arguments", "are refused");

    for (const Kernel &kernel : KERNELS) {
        Version versions[VERSIONS];
        for (int i = 0; i < VERSIONS; i++)
            versions[i] = make_version(kernel, i);
        cudaDeviceSynchronize();
        for (Setting setting : {ALONE, TWO_STREAMS, BESIDE_A_KERNEL, FROM_A_GRAPH}) {
            bool other_ok = true;
            std::thread other([&] {
                if (setting == TWO_STREAMS)
                    other_ok = survives(kernel, versions, second, setting, nullptr);
            });
            bool ok = survives(kernel, versions, first, setting, second.stream);
            other.join();
            report(ok && other_ok && cudaDeviceSynchronize() == cudaSuccess, kernel.name,
                   SETTING_NAMES[setting]);
        }
        for (const Version &version : versions) {
            cudaFree(version.in);
            cudaFree(version.out);
        }
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed != 0;
}
