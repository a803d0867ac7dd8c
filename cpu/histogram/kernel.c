#include "cpu/histogram/kernel.h"

#include "cpu/histogram/bins.h"
#include "cpu/histogram/one_hot.h"
#include "cpu/runtime/lookahead.h"

/* Bins that fit a byte are counted as bytes are. Doubles come from memory too slowly to need it. */
#define NARROWS (SIMD_BYTES == 64 && sizeof(elem) > 1 && sizeof(elem) < 8)

/* One thread's counting. */
typedef struct tally {
    binner how;
    table_shape shape;
    uint32_t *tables;
    uint32_t ways_cleared;
    /* Where each sample of a batch finds its table, with the usual ways and with the most. */
    alignas(CACHE_LINE) uint32_t starts[2][BIN_BATCH];
#if SIMD_BYTES == 64
    bool uses_one_hot;
    one_hot_count hot[3];
    const char *prefetched;
    alignas(CACHE_LINE) uint8_t narrowed[NARROWS ? 3 * DEAL_BYTES : 1];
    size_t narrowed_count;
#endif
} tally;

SIMD_INLINE void count_bytes(tally *own, const uint8_t *bytes, size_t count) {
    size_t i = 0;
#if SIMD_BYTES == 64
    uint32_t channels = own->how.rule.channels;
    for (size_t whole = count - count % (channels * SIMD_BYTES), size; i < whole; i += size) {
        size = min_u64(whole - i, channels * DEAL_BYTES);
        upcoming ahead = {(const char *)bytes + i + (channels - 1) * DEAL_BYTES,
                          ADDER_BYTES / CACHE_LINE};
        count_one_hot(bytes + i, size, channels, own->hot, &ahead);
    }
#endif
    uint32_t *tables = own->tables;
    for (; i + BYTE_WAYS <= count; i += BYTE_WAYS)
#pragma GCC unroll 12
        for (size_t way = 0; way < BYTE_WAYS; way++)
            tables[way * BYTE_STRIDE + bytes[i + way]]++;
    for (size_t way = 0; i < count; i++, way++)
        tables[way * BYTE_STRIDE + bytes[i]]++;
}

SIMD_INLINE void clear_ways(tally *own, uint32_t ways) {
    if (ways <= own->ways_cleared)
        return;
    memset(own->tables + own->ways_cleared * own->shape.stride, 0,
           sizeof(uint32_t) * (ways - own->ways_cleared) * own->shape.stride);
    own->ways_cleared = ways;
}

SIMD_INLINE void deal_tables(uint32_t *starts, uint32_t ways, uint32_t stride) {
    enum { PERIOD = 24 }; /* a multiple of any ways */
    for (uint32_t i = 0, way = 0; i < PERIOD; i++, way = way + 1 < ways ? way + 1 : 0)
        starts[i] = way * stride;
    for (size_t i = PERIOD; i < BIN_BATCH; i += PERIOD)
        memcpy(starts + i, starts, PERIOD * sizeof *starts);
}

/* A batch of equal pixels is counted at a stroke. */
SIMD_INLINE bool count_if_flat(tally *own, const elem *batch, size_t count) {
    const binning *rule = &own->how.rule;
    uint32_t channels = rule->channels;
    if (batch[0] != batch[count - channels] ||
        memcmp((const char *)batch, (const char *)(batch + channels),
               (count - channels) * sizeof(elem)) != 0)
        return false;
    for (uint32_t channel = 0; channel < channels; channel++)
        own->tables[channel * own->shape.stride + bin_of(rule, batch[channel])] +=
            (uint32_t)count / channels;
    return true;
}

SIMD_INLINE bool neighbours_often_agree(const uint32_t *bins, uint32_t channels) {
    enum { TRIED = 32 };
    uint32_t agreements = 0;
    for (size_t i = 0; i < TRIED; i++)
        agreements += bins[i] == bins[i + channels];
    return agreements >= TRIED / 4;
}

#if SIMD_BYTES == 64
SIMD static void count_narrowed(tally *own) {
    upcoming ahead = {own->prefetched, ADDER_BYTES * sizeof(elem) / CACHE_LINE / 2};
    count_one_hot(own->narrowed, own->narrowed_count, own->how.rule.channels, own->hot, &ahead);
    own->prefetched = ahead.next;
    own->narrowed_count = 0;
}

/* False if a bin does not fit, as that of a dropped sample may not. Half of the input is prefetched
 * here and half during the counting, which keeps the memory busy all along. */
SIMD_INLINE bool narrow(tally *own, const elem *batch, const uint32_t *restrict bins) {
    uint8_t *restrict to = own->narrowed + own->narrowed_count;
    uint32_t all_bits = 0;
    for (size_t i = 0; i < BIN_BATCH; i++) {
        to[i] = (uint8_t)bins[i];
        all_bits |= bins[i];
    }
    if (all_bits >= BYTE_VALUES)
        return false;
    if (own->prefetched < (const char *)batch)
        own->prefetched = (const char *)batch;
    prefetch_lines(&own->prefetched, BIN_BATCH * sizeof(elem) / CACHE_LINE / 2);
    own->narrowed_count += BIN_BATCH;
    if (own->narrowed_count == own->how.rule.channels * DEAL_BYTES)
        count_narrowed(own);
    return true;
}
#endif

SIMD_INLINE void prefetch_batch_beyond(const elem *batch) {
    for (size_t i = 0; i < BIN_BATCH; i += CACHE_LINE / sizeof(elem))
        prefetch_beyond(batch + i);
}

SIMD_INLINE void count_batch(tally *own, const elem *batch, size_t size) {
    alignas(CACHE_LINE) uint32_t counters[BIN_BATCH];
    bins_of(&own->how, batch, size, counters);
#if SIMD_BYTES == 64
    if (NARROWS && own->uses_one_hot && size == BIN_BATCH && narrow(own, batch, counters))
        return;
#endif
    bool spread = own->shape.most_ways > own->shape.ways && size == BIN_BATCH &&
                  neighbours_often_agree(counters, own->how.rule.channels);
    if (spread)
        clear_ways(own, own->shape.most_ways);
    if (spread || own->shape.ways > 1)
        for (size_t i = 0; i < size; i++)
            counters[i] += own->starts[spread][i];

    enum { LINE = CACHE_LINE / sizeof(elem) < 16 ? 16 : CACHE_LINE / sizeof(elem) };
    uint32_t *tables = own->tables;
    size_t i = 0;
    for (; i + LINE <= size; i += LINE) {
        for (size_t j = 0; j < LINE; j += CACHE_LINE / sizeof(elem))
            prefetch_beyond(batch + i + j);
#pragma GCC unroll 32
        for (size_t j = 0; j < LINE; j++)
            tables[counters[i + j]]++;
    }
    for (; i < size; i++)
        tables[counters[i]]++;
}

SIMD_INLINE void count_binned(tally *own, const elem *samples, size_t count) {
    for (size_t done = 0; done < count; done += BIN_BATCH) {
        size_t size = min_u64(BIN_BATCH, count - done);
        if (!count_if_flat(own, samples + done, size))
            count_batch(own, samples + done, size);
        else
            prefetch_batch_beyond(samples + done);
    }
}

SIMD static void count_chunks(const binning *rule, sample_supply *supply, table_shape shape,
                              char *scratch) {
    tally own;
    own.how = binner_for(*rule, ELEM_IS_FLOAT ? memset(scratch, 0xff, shape.edge_bytes) : NULL);
    own.shape = shape;
    own.tables = (uint32_t *)(void *)(scratch + shape.edge_bytes);
    own.ways_cleared = 0;
#if SIMD_BYTES == 64
    own.uses_one_hot = sizeof(elem) == 1 || (NARROWS && rule->bins <= BYTE_VALUES);
    memset(own.hot, 0, own.uses_one_hot * rule->channels * sizeof *own.hot);
    own.prefetched = (const char *)supply->samples;
    own.narrowed_count = 0;
#endif
    clear_ways(&own, shape.ways);
    if (sizeof(elem) > 1) {
        deal_tables(own.starts[0], shape.ways, shape.stride);
        deal_tables(own.starts[1], shape.most_ways, shape.stride);
    }

    for (;;) {
        span chunk =
            span_piece(supply->count, supply->chunk_size, atomic_fetch_add(&supply->claimed, 1));
        const elem *samples = supply->samples + chunk.begin;
        if (chunk.begin == chunk.end)
            break;
        if (sizeof(elem) == 1)
            count_bytes(&own, (const uint8_t *)samples, chunk.end - chunk.begin);
        else
            count_binned(&own, samples, chunk.end - chunk.begin);
    }
#if SIMD_BYTES == 64
    if (NARROWS && own.narrowed_count)
        count_narrowed(&own);
    for (uint32_t channel = 0; own.uses_one_hot && channel < rule->channels; channel++)
        close_one_hot(own.hot + channel, sizeof(elem) == 1 ? BYTE_VALUES : rule->bins,
                      own.tables + channel * shape.stride);
#endif
    for (uint32_t way = rule->channels; way < own.ways_cleared; way++) {
        uint32_t *first = own.tables + way % rule->channels * shape.stride,
                 *repeat = own.tables + way * shape.stride;
        for (size_t i = 0; i < shape.stride; i++)
            first[i] += repeat[i];
    }
}

SIMD static void count_directly(const binning *rule, const elem *samples, uint64_t pixels,
                                uint64_t *counts) {
    binner how = binner_for(*rule, NULL);
    count_in_batches(&how, samples, (span){0, pixels}, counts);
}

const histogram_kernel SIMD_NAME(TYPED(histogram_loops)) = {count_directly, count_chunks};
