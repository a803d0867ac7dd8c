#include "cpu/histogram/kernel.h"

#include "cpu/histogram/bins.h"
#include "cpu/histogram/one_hot.h"
#include "cpu/runtime/lookahead.h"

/* Doubles come from memory no faster than they can be counted one by one. */
enum {
    NARROWED_BYTES = SIMD_BYTES == 64 && sizeof(elem) > 1 && sizeof(elem) < 8 ? 40 * BIN_BATCH : 0
};

/* One thread's counting. */
typedef struct tally {
    binner how;
    table_shape shape;
    uint32_t *tables;
    uint32_t ways_cleared;
    /* Where each sample of a batch finds its table, with the usual ways and with the most. */
    alignas(CACHE_LINE) uint32_t starts[2][BIN_BATCH];
    /* Bins that fit a byte wait here, since one_hot.h counts faster than increments can. */
    uint8_t narrowed[NARROWED_BYTES + 1];
    size_t narrowed_count;
} tally;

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

SIMD_INLINE void count_narrowed(tally *own) {
#if SIMD_BYTES == 64
    uint32_t channels = own->how.rule.channels;
    for (uint32_t channel = 0; own->narrowed_count && channel < channels; channel++) {
        uint32_t counts[BYTE_VALUES] = {0};
        count_one_hot(own->narrowed, own->narrowed_count, channels, channel, counts);
        for (uint32_t bin = 0; bin < own->how.rule.bins; bin++)
            own->tables[channel * own->shape.stride + bin] += counts[bin];
    }
#endif
    own->narrowed_count = 0;
}

/* False if a bin does not fit, as that of a dropped sample may not. */
SIMD_INLINE bool narrow(tally *own, const uint32_t *restrict bins) {
    uint8_t *restrict to = own->narrowed + own->narrowed_count;
    uint32_t all_bits = 0;
    for (size_t i = 0; i < BIN_BATCH; i++) {
        to[i] = (uint8_t)bins[i];
        all_bits |= bins[i];
    }
    if (all_bits >= BYTE_VALUES)
        return false;
    own->narrowed_count += BIN_BATCH;
    if (own->narrowed_count == NARROWED_BYTES)
        count_narrowed(own);
    return true;
}

SIMD_INLINE void prefetch_batch_beyond(const elem *batch) {
    for (size_t i = 0; i < BIN_BATCH; i += CACHE_LINE / sizeof(elem))
        prefetch_beyond(batch + i);
}

SIMD_INLINE void count_batch(tally *own, const elem *batch, size_t size) {
    alignas(CACHE_LINE) uint32_t counters[BIN_BATCH];
    bins_of(&own->how, batch, size, counters);
    if (NARROWED_BYTES > 0 && size == BIN_BATCH && own->how.rule.bins <= BYTE_VALUES &&
        narrow(own, counters)) {
        prefetch_batch_beyond(batch);
        return;
    }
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
    own.narrowed_count = 0;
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
            count_bytes((const uint8_t *)samples, chunk.end - chunk.begin, rule->channels,
                        own.tables);
        else
            count_binned(&own, samples, chunk.end - chunk.begin);
    }
    count_narrowed(&own);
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
