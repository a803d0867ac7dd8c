#include "tests/unit/library.h"

#include "suites/histogram/binning.h"

typedef enum sample_type { U8, U16, I32, F32, F64 } sample_type;
static const size_t sample_sizes[] = {1, 2, 4, 4, 8};

static rungs_status histogram(sample_type type, const void *in, uint64_t pixels, rungs_bins bins,
                              uint64_t *counts, int threads) {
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

/* Often at the edge of a bin, and sometimes outside the range. */
static double draw(rungs_bins bins) {
    static const double oddities[] = {NAN, INFINITY, -INFINITY, -0.0, INT32_MIN, INT32_MAX};
    uint64_t choice = next_random();
    if (choice % 64 == 0)
        return oddities[choice / 64 % COUNT_OF(oddities)];
    double place = (double)(next_random() % (bins.bins + 2)) - 1;
    if (choice & 64)
        place += (double)(choice >> 54) / 1024;
    return bins.lo + place * (bins.hi / bins.bins - bins.lo / bins.bins) + (choice & 128 ? 0 : 1);
}

/* Returns the value as it was stored. */
static double store(sample_type type, void *samples, size_t i, double value) {
    if (type >= F32)
        return type == F32 ? (((float *)samples)[i] = (float)value)
                           : (((double *)samples)[i] = value);
    int32_t whole =
        value >= INT32_MIN && value <= INT32_MAX ? (int32_t)value : (int32_t)next_random();
    return type == U8    ? (((uint8_t *)samples)[i] = (uint8_t)whole)
           : type == U16 ? (((uint16_t *)samples)[i] = (uint16_t)whole)
                         : (((int32_t *)samples)[i] = whole);
}

static uint32_t expected_bin(sample_type type, const binning *rule, double value) {
    if (type >= F32)
        return bin_of_real(rule, value);
    if (value < rule->lo || value >= rule->hi)
        return rule->bins;
    return (uint32_t)((uint64_t)(value - rule->lo) * rule->bins / (uint64_t)(rule->hi - rule->lo));
}

/* Stretches of noise alternate with stretches of one colour. */
static void check(sample_type type, rungs_bins bins, const trial *how) {
    size_t pixels = how->bytes / sample_sizes[type] / bins.channels,
           counters = bins.channels * bins.bins;
    guarded in = guarded_new(pixels * bins.channels, sample_sizes[type], how->offset);
    guarded counts = guarded_new(counters, sizeof(uint64_t), how->offset);
    uint64_t *expected = must_calloc(counters, sizeof *expected);
    binning rule = binning_for(bins, type >= F32);
    double colour[3] = {0};
    for (size_t i = 0; i < pixels * bins.channels; i++) {
        size_t channel = i % bins.channels;
        if (i / 9001 % 2 == 0)
            colour[channel] = draw(bins);
        uint32_t bin = expected_bin(type, &rule, store(type, in.data, i, colour[channel]));
        if (bin < bins.bins)
            expected[channel * bins.bins + bin]++;
    }
    assert_int_equal(histogram(type, in.data, pixels, bins, counts.data, how->threads), RUNGS_OK);
    if (memcmp(counts.data, expected, counts.bytes) != 0)
        fail_msg("type %d, %u bins over %g:%g, %u channels, %zu pixels", type, bins.bins, bins.lo,
                 bins.hi, bins.channels, pixels);
    free(expected);
    guarded_free(in);
    guarded_free(counts);
}

TEST(every_size_matches_a_loop) {
    FOR_EACH_TRIAL(how) {
        check(U8, (rungs_bins){256, 1, 0, 256}, how);
        check(U8, (rungs_bins){256, 3, 0, 256}, how);
        check(U16, (rungs_bins){65536, 1, 0, 65536}, how);
        check(F32, (rungs_bins){100, 3, -1.5, 1000}, how);
    }
}

TEST(every_kind_of_range_matches_a_loop) {
    static const rungs_bins ranges[] = {
        {7, 1, 0, 12},
        {1, 3, 5, 6},
        {16, 3, -64, 192},
        {4096, 1, 0, 4096},
        {1000, 1, 3, 10},
        {65536, 3, -7, 99991},
        {256, 1, -0x1p31, 0x1p31},
        {65535, 1, -0x1p31, 0x1p31 - 1},
        {64, 1, 0, 0x1p32},
        {49, 1, -0x1p32, 0x1p32},
        {65521, 1, -0x1p46, 0x1p46},
    };
    trial how = {2 * BYTES_PER_THREAD + 1000, 2, 1};
    for (sample_type type = U8; type <= F64; type++)
        for (size_t i = 0; i < COUNT_OF(ranges); i++)
            check(type, ranges[i], &how);
    check(F64, (rungs_bins){300, 1, -DBL_MAX, DBL_MAX}, &how);
}

TEST(counts_add_up_to_the_pixels) {
    enum { PIXELS = 1000003, BINS = 77 };
    uint16_t *samples = must_calloc(3 * PIXELS, sizeof *samples);
    for (size_t i = 0; i < 3 * PIXELS; i++)
        samples[i] = (uint16_t)next_random();
    uint64_t counts[3][BINS];
    assert_int_equal(histogram(U16, samples, PIXELS, (rungs_bins){BINS, 3, 0, 65536}, counts[0], 5),
                     RUNGS_OK);
    for (int channel = 0; channel < 3; channel++) {
        uint64_t total = 0;
        for (int bin = 0; bin < BINS; bin++)
            total += counts[channel][bin];
        assert_int_equal(total, PIXELS);
    }
    free(samples);
}

TEST(a_bin_may_pass_32_bits) {
    uint64_t n = ((uint64_t)1 << 32) + 1, counts[2];
    void *zeros = map_zeros(n * sizeof(uint16_t));
    assert_int_equal(histogram(U16, zeros, n, (rungs_bins){2, 1, 0, 2}, counts, 1), RUNGS_OK);
    assert_int_equal(counts[0], n);
    assert_int_equal(counts[1], 0);
    munmap(zeros, n * sizeof(uint16_t));
}

TEST(bad_arguments_are_refused) {
    static const rungs_bins invalid[] = {{0, 1, 0, 1}, {65537, 1, 0, 1}, {4, 2, 0, 1},
                                         {4, 1, 1, 1}, {4, 1, 0, NAN},   {4, 1, 0, 2.5}};
    uint8_t sample = 0;
    uint64_t counts[4];
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        assert_int_equal(histogram(U8, &sample, 1, invalid[i], counts, 1), RUNGS_BAD_ARGUMENT);
    rungs_bins bins = {4, 1, 0, 4};
    assert_int_equal(histogram(U8, NULL, 1, bins, counts, 1), RUNGS_BAD_ARGUMENT);
    assert_int_equal(histogram(U8, &sample, 1, bins, NULL, 1), RUNGS_BAD_ARGUMENT);
    assert_int_equal(histogram(U8, &sample, 1, bins, counts, -1), RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_histogram_u8(&sample, 1, bins, counts, NULL, 0, 1),
                     RUNGS_SCRATCH_TOO_SMALL);
    assert_int_equal(rungs_histogram_u8(&sample, 1, bins, counts, NULL, 1 << 20, 1),
                     RUNGS_SCRATCH_TOO_SMALL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_matches_a_loop),
        cmocka_unit_test(every_kind_of_range_matches_a_loop),
        cmocka_unit_test(counts_add_up_to_the_pixels),
        cmocka_unit_test(a_bin_may_pass_32_bits),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
