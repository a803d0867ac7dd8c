// A thread sums each line out of its staged record, with the same checks as the decoder's.
#include "gpu/bdi-sum/library.cuh"

#include "gpu/bdi-sum/total.cuh"
#include "gpu/bdi/staging.cuh"
#include "gpu/bdi/unpack.cuh"
#include "gpu/runtime/library.cuh"

namespace {

struct Sums {
    uint32_t of_line, of_record;
};

// Where the words are 32 bits wide, their sum is that of the deltas, plus the base for each that
// uses it. A dot product with ones adds a word of signed deltas in one instruction.
template <int SIZE, int DELTA>
__device__ Sums sum_b4(const uint32_t *record) {
    const uint32_t mask = record[BDI_MASK_AT], base = record[BDI_BASE_AT];
    uint32_t of_record = mask + base;
    int deltas = 0;
#pragma unroll
    for (int i = 0; i < SIZE * DELTA / 4; i++) {
        const uint32_t word = record[bdi_deltas_at(4) + i];
        deltas = DELTA == 1 ? __dp4a(static_cast<int>(word), 0x01010101, deltas)
                            : __dp2a_lo(static_cast<int>(word), 0x0101, deltas);
        of_record += word;
    }
    return {deltas + base * __popc(mask % (1U << SIZE)), of_record};
}

// Raw records are a power of two apart, so lanes start at different words to use different banks.
template <int SIZE>
__device__ Sums sum_raw(const uint32_t *record) {
    const int start = lane_index() * SIZE / WARP;
    uint32_t sum = 0;
#pragma unroll
    for (int i = 0; i < SIZE; i++)
        sum += record[i ^ start];
    return {sum, sum};
}

template <int SIZE>
__device__ Sums sum_record(uint32_t code, const uint32_t *record) {
    if (code == BDI_B4D1)
        return sum_b4<SIZE, 1>(record);
    if (code == BDI_B4D2)
        return sum_b4<SIZE, 2>(record);
    if (code >= BDI_RAW)
        return sum_raw<SIZE>(record);
    uint32_t line[SIZE];
    const uint32_t of_record = unpack_line(code, record, line);
    return {sum_of_line(line), of_record};
}

template <int SIZE>
__global__ __launch_bounds__(1024) void sum_lines(Packed packed, uint64_t n, uint32_t *total) {
    uint32_t sum = 0;
    if (thread_index() == 0)
        *total = 0;
    for_each_staged_group<SIZE>(packed, n,
                                [&](uint64_t, uint32_t code, const uint32_t *record, uint32_t *) {
                                    const Sums found = sum_record<SIZE>(code, record);
                                    sum += found.of_line;
                                    return found.of_record;
                                });
    add_to_total(total, sum);
}

} // namespace

rungs_status sum_staged(const rungs_bdi_sum_args &args, int threads, rungs_stream stream) {
    const Packed packed = packed_at(args.stream, args.words, args.n, args.line, args.status);
    return args.line == 64
               ? launch_staged<16>(sum_lines<16>, threads, stream, packed, args.n, args.sum)
               : launch_staged<8>(sum_lines<8>, threads, stream, packed, args.n, args.sum);
}

rungs_status rungs_cuda_bdi_sum(const uint32_t *packed, uint64_t words, uint32_t *sum, uint64_t n,
                                uint32_t line, uint32_t *status, rungs_stream stream) {
    if (!bdi_is_shape(n, line) || check_arguments({{packed, words}, {sum, 1}, {status, 1}}))
        return RUNGS_BAD_ARGUMENT;
    return sum_staged({packed, words, nullptr, n, line, true, sum, status}, USUAL_STAGING_THREADS,
                      stream);
}
