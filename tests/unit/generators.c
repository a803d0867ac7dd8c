#include "tests/unit/unit.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "datasets/generate.h"
#include "support/alloc.h"

enum { N = 1 << 18 };

static void *made(const char *data, uint64_t seed, rungs_samples shape, uint64_t count) {
    void *values = must_calloc(count, rungs_type_size(shape.type));
    rungs_generate(data, seed, &shape, values, count);
    return values;
}

static void assert_near(double found, double expected) {
    if (!(fabs(found - expected) <= 0.05 * expected))
        fail_msg("%g is not near %g", found, expected);
}

TEST(the_bytes_depend_on_the_seed_and_not_on_the_threads) {
    static const char *const names[] = {"uniform", "zipf",   "keep:30",
                                        "runs:9",  "sparse", "pointers"};
    enum { SEVERAL_SHARES = 5 << 20 };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        omp_set_num_threads(1);
        void *alone = made(names[i], 1, (rungs_samples){RUNGS_U32}, SEVERAL_SHARES);
        omp_set_num_threads(3);
        void *shared = made(names[i], 1, (rungs_samples){RUNGS_U32}, SEVERAL_SHARES);
        void *other = made(names[i], 2, (rungs_samples){RUNGS_U32}, SEVERAL_SHARES);
        assert_int_equal(memcmp(alone, shared, 4UL * SEVERAL_SHARES), 0);
        assert_int_not_equal(memcmp(alone, other, 4UL * SEVERAL_SHARES), 0);
        free(alone);
        free(shared);
        free(other);
    }
}

/* Results recorded anywhere refer to these bytes, so a generator must never change. */
TEST(the_bytes_are_the_same_on_every_machine) {
    static const struct {
        const char *data;
        uint32_t hash;
    } pinned[] = {
        {"uniform", 0x7104ba84},         {"constant", 0xb239ca00}, {"zipf", 0x889c78ca},
        {"keep:50", 0xf3ce374c},         {"runs:16", 0xc73cf48e},  {"sparse", 0x5309da30},
        {"image", 0x50300c7b},           {"narrow", 0xd88d8c1c},   {"pointers", 0x4562e9a5},
        {"compressible:50", 0x4d020016},
    };
    for (size_t i = 0; i < COUNT_OF(pinned); i++) {
        uint8_t *bytes = made(pinned[i].data, 1, (rungs_samples){RUNGS_U8}, 10000);
        uint32_t hash = 0;
        for (int at = 0; at < 10000; at++)
            hash = hash * 31 + bytes[at];
        free(bytes);
        assert_int_equal(hash, pinned[i].hash);
    }
}

TEST(keep_and_zipf_have_their_frequencies) {
    uint32_t *kept = made("keep:10", 1, (rungs_samples){RUNGS_U32}, N);
    uint8_t *skewed = made("zipf", 1, (rungs_samples){RUNGS_U8}, N);
    double non_zero = 0, seen[256] = {0};
    for (int i = 0; i < N; i++) {
        non_zero += kept[i] != 0;
        seen[skewed[i]]++;
    }
    assert_near(non_zero, 0.1 * N);
    assert_near(seen[0] / seen[1], 2);
    assert_near(seen[0] / seen[4], 5);
    free(kept);
    free(skewed);
}

static double runs_in(const char *data) {
    uint8_t *bytes = made(data, 1, (rungs_samples){RUNGS_U8}, N);
    double runs = 1;
    for (int i = 1; i < N; i++)
        runs += bytes[i] != bytes[i - 1];
    free(bytes);
    return runs;
}

TEST(runs_have_their_mean_length) {
    assert_true(runs_in("runs:1") == N);
    assert_true(runs_in("runs:1e9") == 1);
    assert_near(runs_in("runs:16"), N / 16.0);
    assert_near(runs_in("sparse"), 2049);
}

TEST(a_range_is_filled_and_not_left) {
    int32_t *values = made("uniform", 1, (rungs_samples){RUNGS_I32, 1, true, -3, 5}, N);
    int32_t least = 0, most = 0;
    for (int i = 0; i < N; i++) {
        least = values[i] < least ? values[i] : least;
        most = values[i] > most ? values[i] : most;
    }
    assert_int_equal(least, -3);
    assert_int_equal(most, 4);
    free(values);
}

TEST(sorted_keys_ascend_over_the_whole_type_and_reversed_ones_are_the_same) {
    int32_t *up = made("sorted", 1, (rungs_samples){RUNGS_I32}, N);
    int32_t *down = made("reversed", 1, (rungs_samples){RUNGS_I32}, N);
    uint64_t *wide = made("sorted", 1, (rungs_samples){RUNGS_U64}, N);
    float *reals = made("sorted", 1, (rungs_samples){RUNGS_F32}, N);
    for (int i = 1; i < N; i++) {
        assert_true(up[i - 1] <= up[i] && wide[i - 1] < wide[i] && reals[i - 1] <= reals[i]);
        assert_int_equal(down[i], up[N - 1 - i]);
    }
    assert_near(-(double)up[0], 0x1p31);
    assert_near((double)wide[N - 1], 0x1p64);
    assert_near(reals[N / 2], 0.5);
    free(up);
    free(down);
    free(wide);
    free(reals);
}

TEST(anded_words_have_few_bits_and_below_keeps_under_its_limit) {
    uint64_t *thin = made("and:3", 1, (rungs_samples){RUNGS_U64}, N);
    float *digits = made("below:10", 1, (rungs_samples){RUNGS_F32}, N);
    int8_t *cut = made("below:1000", 1, (rungs_samples){RUNGS_I8}, N);
    double bits = 0, nines = 0;
    for (int i = 0; i < N; i++) {
        bits += __builtin_popcountll(thin[i]);
        nines += digits[i] == 9;
        assert_true(digits[i] >= 0 && digits[i] <= 9 && cut[i] >= 0);
    }
    assert_near(bits, 8.0 * N);
    assert_near(nines, 0.1 * N);
    failure why;
    assert_false(generator_is_usable("below:2.5", RUNGS_U32, &why));
    assert_false(generator_is_usable("and:0", RUNGS_U32, &why));
    free(thin);
    free(digits);
    free(cut);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_depend_on_the_seed_and_not_on_the_threads),
        cmocka_unit_test(the_bytes_are_the_same_on_every_machine),
        cmocka_unit_test(keep_and_zipf_have_their_frequencies),
        cmocka_unit_test(runs_have_their_mean_length),
        cmocka_unit_test(a_range_is_filled_and_not_left),
        cmocka_unit_test(sorted_keys_ascend_over_the_whole_type_and_reversed_ones_are_the_same),
        cmocka_unit_test(anded_words_have_few_bits_and_below_keeps_under_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
