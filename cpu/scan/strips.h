/* Reducing with nothing but combine(), for an operator that has no vector form here. One running
 * total would wait for each combine in turn, so these loops keep several going at once. */
#ifndef RUNGS_CPU_SCAN_STRIPS_H
#define RUNGS_CPU_SCAN_STRIPS_H

#include "cpu/runtime/lookahead.h"
#include "cpu/scan/serial.h"
#include "cpu/simd/vector.h"

/* A part is cut into STRIPS strips of whole rows, and the last strip also takes what is left. */
enum { STRIPS = 4, ROW_LINES = 2, ROW = ROW_LINES * CACHE_LINE / sizeof(elem) };

#define FOR_EACH_STRIP(strip)                                                                      \
    _Pragma("GCC unroll 4") for (size_t strip = 0; (strip) < STRIPS; (strip)++)

static inline uint64_t strip_length(span part) {
    return (part.end - part.begin) / (STRIPS * ROW) * ROW;
}

static inline span after_strips(span part) {
    return (span){part.begin + STRIPS * strip_length(part), part.end};
}

SIMD_INLINE void prefetch_beyond_row(const elem *row) {
    for (size_t line = 0; line < ROW_LINES; line++)
        prefetch_beyond((const char *)row + line * CACHE_LINE);
}

/* Where order does not matter, each place in a row keeps a total: a loop that compilers vectorise.
 */
SIMD_INLINE carry reduce_rows(const elem *in, uint64_t length) {
    if (length < 4 * ROW)
        return reduce_serial(in, (span){0, length});
    carry places[ROW];
    for (size_t i = 0; i < ROW; i++)
        places[i] = widen(in[i]);
    for (uint64_t row = ROW; row < length; row += ROW) {
        prefetch_beyond_row(in + row);
#pragma GCC unroll 4
        for (size_t i = 0; i < ROW; i++)
            places[i] = combine_carries(places[i], widen(in[row + i]));
    }
    for (size_t i = 1; i < ROW; i++)
        places[0] = combine_carries(places[0], places[i]);
    return places[0];
}

/* Sets the total of each strip, without what is left, and returns that of the whole part. */
SIMD_INLINE carry reduce_strips(const elem *in, span part, carry totals[STRIPS]) {
    const elem *first = in + part.begin;
    uint64_t length = strip_length(part);
    carry own[STRIPS], total = widen(identity());
    for (size_t strip = 0; strip < STRIPS; strip++)
        own[strip] = OPERATOR_COMMUTES ? reduce_rows(first + strip * length, length) : total;
    for (uint64_t row = 0; !OPERATOR_COMMUTES && row < length; row += ROW) {
        FOR_EACH_STRIP(strip)
            prefetch_beyond_row(first + strip * length + row);
        for (uint64_t i = row; i < row + ROW; i++)
            FOR_EACH_STRIP(strip)
                own[strip] = combine_carries(own[strip], widen(first[strip * length + i]));
    }
    FOR_EACH_STRIP(strip) {
        totals[strip] = own[strip];
        total = combine_carries(total, own[strip]);
    }
    return combine_carries(total, reduce_serial(in, after_strips(part)));
}

#endif
