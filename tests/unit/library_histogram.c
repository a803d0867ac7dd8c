#include "tests/unit/histograms.h"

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
