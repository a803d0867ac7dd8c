// A thread sums each line out of its staged record, with the same checks as the decoder's. No line
// is rebuilt: a warp runs every branch that any lane takes, so each must be short.
#include "gpu/bdi-sum/library.cuh"

#include "gpu/bdi-sum/total.cuh"
#include "gpu/bdi/unpack.cuh"
#include "gpu/lines/staging.cuh"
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

// Words of 64 bits need each sum's carry, since their halves are added apart.
template <int SIZE>
__device__ Sums sum_b8(uint32_t code, const uint32_t *record) {
    constexpr int WORDS = SIZE / 2;
    const uint32_t mask = record[BDI_MASK_AT], low = record[BDI_BASE_AT],
                   high = record[BDI_BASE_AT + 1];
    Sums sums = {high * __popc(mask % (1U << WORDS)), mask + low + high};
    uint32_t deltas[WORDS];
#pragma unroll
    for (int i = 0; i < WORDS; i++) {
        const bool is_there =
            i < WORDS / 4 || (i < WORDS / 2 ? code != BDI_B8D1 : code == BDI_B8D4);
        sums.of_record += deltas[i] = is_there ? record[bdi_deltas_at(8) + i] : 0;
    }
    if (code == BDI_B8D1)
        widen<WORDS / 4, 1>(deltas);
    if (code != BDI_B8D4)
        widen<WORDS / 2, 2>(deltas);
#pragma unroll
    for (int i = 0; i < WORDS; i++) {
        const uint64_t word = uint64_t{mask >> i & 1} * low + static_cast<int32_t>(deltas[i]);
        sums.of_line += static_cast<uint32_t>(word) + static_cast<uint32_t>(word >> 32);
    }
    return sums;
}

// Halves of words add up as whole ones do, but for the low halves that wrap. With a base that is
// not small, those are just the negative deltas from zero.
template <int SIZE>
__device__ Sums sum_b2(const uint32_t *record) {
    constexpr uint32_t LOWS = 0x55555555U >> (32 - 2 * SIZE);
    const uint32_t mask = record[BDI_MASK_AT], base = record[BDI_BASE_AT] % 0x10000;
    const uint32_t *deltas = record + bdi_deltas_at(2);
    uint32_t of_record = mask + record[BDI_BASE_AT], negative = 0;
    int lows = base * __popc(mask & LOWS), highs = base * __popc(mask & LOWS << 1);
#pragma unroll
    for (int i = SIZE / 2 - 1; i >= 0; i--) {
        of_record += deltas[i];
        lows = __dp4a(static_cast<int>(deltas[i]), 0x00010001, lows);
        highs = __dp4a(static_cast<int>(deltas[i]), 0x01000100, highs);
        negative = __dp4a(deltas[i] >> 7 & 0x00010001, 0x00040001U, negative << 4);
    }
    highs += __popc(negative & ~mask);
    // No encoder uses a small base, but the format allows it.
    if (bdi_is_small(base, 2, 1))
#pragma unroll 1
        for (uint32_t rest = mask & LOWS; rest; rest &= rest - 1)
            highs -= static_cast<int>(base +
                                      reinterpret_cast<const int8_t *>(deltas)[__ffs(rest) - 1]) >>
                     16;
    return {lows + (static_cast<uint32_t>(highs) << 16), of_record};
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
    if (code == BDI_B2D1)
        return sum_b2<SIZE>(record);
    if (code >= BDI_B8D1)
        return sum_b8<SIZE>(code, record);
    const uint32_t pair = code == BDI_REPEAT8 ? record[0] + record[1] : 0;
    return {SIZE / 2 * pair, pair};
}

template <int SIZE>
__global__ __launch_bounds__(1024) void sum_lines(Packed packed, uint64_t n, uint32_t *total) {
    uint32_t sum = 0;
    if (thread_index() == 0)
        *total = 0;
    for_each_staged_group<Bdi<SIZE>>(
        packed, n, [&](uint64_t, uint32_t code, const uint32_t *record, uint32_t *) {
            const Sums found = sum_record<SIZE>(code, record);
            sum += found.of_line;
            return Unpacked{found.of_record};
        });
    add_to_total(total, sum);
}

} // namespace

rungs_status sum_staged(const rungs_bdi_sum_args &args, int threads, rungs_stream stream) {
    const Packed packed = packed_at(args.stream, args.words, args.n, args.line, args.status);
    return args.line == 64
               ? launch_staged<Bdi<16>>(sum_lines<16>, threads, stream, packed, args.n, args.sum)
               : launch_staged<Bdi<8>>(sum_lines<8>, threads, stream, packed, args.n, args.sum);
}

rungs_status rungs_cuda_bdi_sum(const uint32_t *packed, uint64_t words, uint32_t *sum, uint64_t n,
                                uint32_t line, uint32_t *status, rungs_stream stream) {
    if (!frame_is_shape(n, line) || check_arguments({{packed, words}, {sum, 1}, {status, 1}}))
        return RUNGS_BAD_ARGUMENT;
    return sum_staged({packed, words, nullptr, n, line, true, sum, status}, USUAL_STAGING_THREADS,
                      stream);
}
