/* Holding one call of the library's histogram against the reference. */
#ifndef RUNGS_TESTS_HISTOGRAMS_H
#define RUNGS_TESTS_HISTOGRAMS_H

#include "tests/unit/library.h"

#include "rungs_problem.h"
#include "suites/histogram/binning.h"
#include "suites/histogram/reference.h"

/* The program gives this to the reference, and these tests run without the program. */
void *rungs_allocate(size_t count, size_t size) {
    return must_calloc(count, size);
}

typedef enum sample_type { U8, U16, I32, F32, F64 } sample_type;
static const size_t sample_sizes[] = {1, 2, 4, 4, 8};

static inline rungs_status histogram(sample_type type, const void *in, uint64_t pixels,
                                     rungs_bins bins, uint64_t *counts, int threads) {
    guarded room = guarded_new(rungs_histogram_scratch(bins, threads), 1, 1);
    rungs_status status =
        type == U8 ? rungs_histogram_u8(in, pixels, bins, counts, room.data, room.bytes, threads)
        : type == U16
            ? rungs_histogram_u16(in, pixels, bins, counts, room.data, room.bytes, threads)
        : type == I32
            ? rungs_histogram_i32(in, pixels, bins, counts, room.data, room.bytes, threads)
        : type == F32
            ? rungs_histogram_f32(in, pixels, bins, counts, room.data, room.bytes, threads)
            : rungs_histogram_f64(in, pixels, bins, counts, room.data, room.bytes, threads);
    guarded_free(room);
    return status;
}

static inline reference_bins exact_bins(sample_type type, rungs_bins bins) {
    double top = bins.lo < DBL_MAX ? fmin(bins.hi, DBL_MAX) : bins.hi;
    if (bins.channels & RUNGS_CLOSED_RANGE)
        bins.hi = type >= F32 ? nextafter(top, INFINITY) : top + 1;
    return reference_bins_for(bins.bins, bins.lo, bins.hi, top);
}

/* On an edge or next to one, or else anywhere in a bin, and now and then far outside. */
static inline double draw(sample_type type, const reference_bins *exact, bool near_edges) {
    static const double oddities[] = {NAN,       INFINITY,  -INFINITY, -0.0,      INT32_MIN,
                                      INT32_MAX, -0x1p-149, FLT_MAX,   -0x1p-1074};
    uint64_t choice = next_random();
    if (choice % 64 == 0)
        return oddities[choice / 64 % COUNT_OF(oddities)];
    const double *edge = exact->edges + next_random() % (exact->count + near_edges);
    double share = (double)(choice >> 11) * 0x1p-53;
    if (!near_edges)
        return edge[0] * (1 - share) + edge[1] * share;
    double way = choice & 64 ? INFINITY : -INFINITY;
    return choice & 128  ? *edge
           : type == F64 ? nextafter(*edge, way)
           : type == F32 ? nextafterf((float)*edge, (float)way)
                         : *edge + copysign(1, way);
}

/* Returns the value as it was stored. */
static inline double store(sample_type type, void *samples, size_t i, double value) {
    if (type >= F32)
        return type == F32 ? (((float *)samples)[i] = (float)value)
                           : (((double *)samples)[i] = value);
    int32_t whole =
        value >= INT32_MIN && value <= INT32_MAX ? (int32_t)value : (int32_t)next_random();
    return type == U8    ? (((uint8_t *)samples)[i] = (uint8_t)whole)
           : type == U16 ? (((uint16_t *)samples)[i] = (uint16_t)whole)
                         : (((int32_t *)samples)[i] = whole);
}

typedef struct histogram_case {
    sample_type type;
    rungs_bins bins;
    size_t pixels;
    guarded in, counts;
    uint64_t *expected;
} histogram_case;

/* Stretches take turns: on the edges, between them, mostly of one colour, and all of one colour. */
static inline histogram_case draw_case(sample_type type, rungs_bins bins, const trial *how) {
    size_t channels = channels_of(bins), pixels = how->bytes / sample_sizes[type] / channels;
    histogram_case own = {type,
                          bins,
                          pixels,
                          guarded_new(pixels * channels, sample_sizes[type], how->offset),
                          guarded_new(channels * bins.bins, sizeof(uint64_t), how->offset),
                          must_calloc(channels * bins.bins, sizeof(uint64_t))};
    reference_bins exact = exact_bins(type, bins);
    double colour[3] = {0};
    for (size_t i = 0; i < pixels * channels; i++) {
        size_t channel = i % channels, stretch = i / 2003 % 4;
        if (stretch < 2 || (stretch == 2 && next_random() % 16 == 0))
            colour[channel] = draw(type, &exact, stretch != 1);
        uint32_t bin = reference_bin(&exact, store(type, own.in.data, i, colour[channel]));
        if (bin < bins.bins)
            own.expected[channel * bins.bins + bin]++;
    }
    free(exact.edges);
    return own;
}

static inline void run_case(histogram_case *own, int threads) {
    assert_int_equal(
        histogram(own->type, own->in.data, own->pixels, own->bins, own->counts.data, threads),
        RUNGS_OK);
}

/* Frees the case too. */
static inline void judge_case(histogram_case own) {
    if (memcmp(own.counts.data, own.expected, own.counts.bytes) != 0)
        fail_msg("type %d, %u bins over %a:%a, channels %#x, %zu pixels", own.type, own.bins.bins,
                 own.bins.lo, own.bins.hi, own.bins.channels, own.pixels);
    free(own.expected);
    guarded_free(own.in);
    guarded_free(own.counts);
}

static inline void check(sample_type type, rungs_bins bins, const trial *how) {
    histogram_case own = draw_case(type, bins, how);
    run_case(&own, how->threads);
    judge_case(own);
}

#endif
