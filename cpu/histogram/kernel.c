#include "cpu/histogram/kernel.h"

#include "cpu/histogram/bins.h"
#include "cpu/histogram/one_hot.h"
#include "cpu/runtime/lookahead.h"

SIMD_INLINE void count_bytes(const uint8_t *bytes, size_t count, uint32_t channels,
                             uint32_t *tables) {
    size_t i = 0;
#if SIMD_BYTES == 64
    i = count - count % (channels * SIMD_BYTES);
    for (uint32_t channel = 0; channel < channels; channel++)
        count_one_hot(bytes, i, channels, channel, tables + channel * BYTE_STRIDE);
#else
    (void)channels;
#endif
    for (; i + BYTE_WAYS <= count; i += BYTE_WAYS)
#pragma GCC unroll 12
        for (size_t way = 0; way < BYTE_WAYS; way++)
            tables[way * BYTE_STRIDE + bytes[i + way]]++;
    for (size_t way = 0; i < count; i++, way++)
        tables[way * BYTE_STRIDE + bytes[i]]++;
}

/* A batch of equal pixels is counted at a stroke. Large tables are not repeated, and would make
 * such a batch the slowest of all. */
SIMD_INLINE bool count_if_flat(const binning *rule, const elem *batch, size_t count,
                               uint32_t stride, uint32_t *tables) {
    uint32_t channels = rule->channels;
    if (memcmp((const char *)batch, (const char *)(batch + channels),
               (count - channels) * sizeof(elem)) != 0)
        return false;
    for (uint32_t channel = 0; channel < channels; channel++)
        tables[channel * stride + bin_of(rule, batch[channel])] += (uint32_t)count / channels;
    return true;
}

SIMD_INLINE void count_binned(const binning *rule, const elem *samples, size_t count,
                              table_shape shape, uint32_t *tables) {
    uint32_t table_starts[BIN_BATCH], counters[BIN_BATCH];
    for (uint32_t i = 0, way = 0; i < BIN_BATCH; i++, way = way + 1 < shape.ways ? way + 1 : 0)
        table_starts[i] = way * shape.stride;

    for (size_t done = 0; done < count; done += BIN_BATCH) {
        const elem *batch = samples + done;
        size_t size = min_u64(BIN_BATCH, count - done);
        for (size_t i = 0; i < size; i += CACHE_LINE / sizeof(elem))
            prefetch_beyond(batch + i);
        if (count_if_flat(rule, batch, size, shape.stride, tables))
            continue;
        bins_of(rule, batch, size, counters);
        for (size_t i = 0; i < size; i++)
            counters[i] += table_starts[i];
#pragma GCC unroll 8
        for (size_t i = 0; i < size; i++)
            tables[counters[i]]++;
    }
}

SIMD static void count_samples(const binning *rule, const elem *samples, size_t count,
                               table_shape shape, uint32_t *tables) {
    if (sizeof(elem) == 1)
        count_bytes((const uint8_t *)samples, count, rule->channels, tables);
    else
        count_binned(rule, samples, count, shape, tables);
}

const histogram_kernel SIMD_NAME(TYPED(histogram_loops)) = {count_samples};
