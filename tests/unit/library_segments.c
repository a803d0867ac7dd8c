#include "tests/unit/library.h"

#include <math.h>

#include "rungs.h"
#include "tests/random_offsets.h"

typedef struct cuts {
    uint64_t *starts, count;
} cuts;

static cuts draw_cuts(uint64_t n, unsigned bits) {
    uint64_t most = n + 3000;
    cuts made = {must_calloc(most + 1, sizeof(uint64_t))};
    made.count = random_offsets(made.starts, most, n, bits, next_random);
    return made;
}

static guarded offsets_of(cuts from, size_t size) {
    guarded offsets = guarded_new(from.count + 1, size, 1);
    for (uint64_t s = 0; s <= from.count; s++)
        memcpy((char *)offsets.data + s * size, &from.starts[s], size);
    return offsets;
}

static rungs_segments segments_of(guarded offsets, size_t size) {
    return (rungs_segments){offsets.data, offsets.bytes / size - 1, (uint32_t)size};
}

static void check_affine(trial one, cuts by, size_t size, rungs_scan_kind kind) {
    size_t n = by.starts[by.count];
    guarded in = guarded_new(n, 8, one.offset), scanned = guarded_new(n, 8, 2 * one.offset);
    guarded reduced = guarded_new(by.count, 8, one.offset), offsets = offsets_of(by, size);
    rungs_affine *maps = in.data, *prefixes = must_calloc(n + 1, 8),
                 *totals = must_calloc(by.count + 1, 8);
    for (uint64_t s = 0; s < by.count; s++) {
        totals[s] = (rungs_affine){1, 0};
        for (uint64_t i = by.starts[s]; i < by.starts[s + 1]; i++) {
            rungs_affine before = totals[s];
            maps[i] = (rungs_affine){(uint32_t)next_random() | 1, (uint32_t)next_random()};
            totals[s] = (rungs_affine){maps[i].a * before.a, maps[i].a * before.b + maps[i].b};
            prefixes[i] = kind == RUNGS_INCLUSIVE ? totals[s] : before;
        }
    }
    rungs_segments segments = segments_of(offsets, size);
    assert_int_equal(rungs_segmented_reduce_affine(maps, reduced.data, n, segments, one.threads),
                     RUNGS_OK);
    assert_int_equal(memcmp(reduced.data, totals, reduced.bytes), 0);
    rungs_affine *const outs[] = {scanned.data, maps};
    for (size_t i = 0; i < COUNT_OF(outs); i++) {
        assert_int_equal(rungs_segmented_scan_affine(maps, outs[i], n, segments, kind, one.threads),
                         RUNGS_OK);
        assert_int_equal(memcmp(outs[i], prefixes, in.bytes), 0);
    }
    free(prefixes), free(totals);
    guarded_free(in), guarded_free(scanned), guarded_free(reduced), guarded_free(offsets);
}

static const unsigned LENGTH_BITS[] = {1, 9, 20};

TEST(affine_maps_keep_their_order_in_any_mix_of_segments) {
    FOR_EACH_TRIAL(one) {
        for (size_t i = 0; i < COUNT_OF(LENGTH_BITS); i++) {
            cuts by = draw_cuts(one->bytes / 8, LENGTH_BITS[i]);
            check_affine(*one, by, next_random() % 2 ? 4 : 8, next_random() % 2);
            free(by.starts);
        }
    }
}

TEST(bad_offsets_give_a_status_and_touch_nothing_outside) {
    static const trial sizes[] = {{40, 1}, {4000, 1}, {SHARED_BYTES * 2, 1}, {SHARED_BYTES * 2, 3}};
    for (size_t i = 0; i < COUNT_OF(sizes) * KINDS_OF_DAMAGE * 2; i++) {
        trial one = sizes[i / 2 / KINDS_OF_DAMAGE];
        size_t n = one.bytes / 4, size = i % 2 ? 4 : 8;
        cuts by = draw_cuts(n, LENGTH_BITS[next_random() % 2]);
        for (; by.count < 2; by.count++)
            by.starts[by.count + 1] = n;
        damage_offsets(by.starts, by.count, n, (int)(i / 2 % KINDS_OF_DAMAGE), next_random);
        guarded in = guarded_new(n, 4, 1), scanned = guarded_new(n, 4, 0);
        guarded reduced = guarded_new(by.count, 4, 0), offsets = offsets_of(by, size);
        rungs_segments bad = segments_of(offsets, size);
        assert_int_equal(rungs_segmented_reduce_sum_u32(in.data, reduced.data, n, bad, one.threads),
                         RUNGS_DAMAGED_INPUT);
        assert_int_equal(rungs_segmented_scan_sum_u32(in.data, scanned.data, n, bad,
                                                      RUNGS_EXCLUSIVE, one.threads),
                         RUNGS_DAMAGED_INPUT);
        free(by.starts);
        guarded_free(in), guarded_free(scanned), guarded_free(reduced), guarded_free(offsets);
    }
}

TEST(float_sums_have_the_same_bits_on_any_threads_and_at_any_address) {
    enum { N = 600011 };
    cuts by = draw_cuts(N, 17);
    rungs_segments segments = {by.starts, by.count, 8};
    size_t outputs = N + by.count;
    float *values = must_calloc(N + 1, 4), *alone = must_calloc(outputs, 4),
          *shared = must_calloc(outputs + 1, 4);
    for (size_t i = 0; i < N; i++)
        values[i] = 1.0F / (float)(next_random() % 1000 + 1);
    for (int threads = 1; threads < 5; threads++) {
        float *in = values + (threads > 1), *out = threads > 1 ? shared + 1 : alone;
        if (threads == 2)
            memmove(in, values, N * sizeof *values);
        assert_int_equal(
            rungs_segmented_scan_sum_f32(in, out, N, segments, RUNGS_INCLUSIVE, threads), RUNGS_OK);
        assert_int_equal(rungs_segmented_reduce_sum_f32(in, out + N, N, segments, threads),
                         RUNGS_OK);
        assert_memory_equal(alone, out, outputs * sizeof *out);
    }
    free(values), free(alone), free(shared), free(by.starts);
}

TEST(only_a_sum_of_no_terms_is_a_positive_zero) {
    enum { N = 100000 };
    cuts by = draw_cuts(N, 12);
    rungs_segments segments = {by.starts, by.count, 8};
    double *zeros = must_calloc(N, 8), *totals = must_calloc(by.count, 8);
    for (size_t i = 0; i < N; i++)
        zeros[i] = -0.0;
    assert_int_equal(rungs_segmented_reduce_sum_f64(zeros, totals, N, segments, 2), RUNGS_OK);
    assert_int_equal(rungs_segmented_scan_sum_f64(zeros, zeros, N, segments, RUNGS_EXCLUSIVE, 2),
                     RUNGS_OK);
    for (uint64_t s = 0; s < by.count; s++) {
        assert_int_equal(!signbit(totals[s]), by.starts[s] == by.starts[s + 1]);
        for (uint64_t i = by.starts[s]; i < by.starts[s + 1]; i++)
            assert_int_equal(!signbit(zeros[i]), i == by.starts[s]);
    }
    free(zeros), free(totals), free(by.starts);
}

TEST(bad_arguments_are_refused) {
    uint32_t values[2] = {0}, out[2], offsets[] = {0, 2};
    const rungs_segments one = {offsets, 1, 4};
    assert_int_equal(
        rungs_segmented_reduce_sum_u32(NULL, NULL, 0, (rungs_segments){offsets, 0, 4}, 0),
        RUNGS_OK);
    assert_int_equal(
        rungs_segmented_reduce_sum_u32(values, NULL, 2, (rungs_segments){offsets, 0, 4}, 0),
        RUNGS_DAMAGED_INPUT);
    const rungs_status refused[] = {
        rungs_segmented_reduce_sum_u32(NULL, out, 2, one, 0),
        rungs_segmented_reduce_sum_u32(values, NULL, 2, one, 0),
        rungs_segmented_reduce_sum_u32(values, values, 2, one, 0),
        rungs_segmented_reduce_sum_u32(values, offsets, 2, one, 0),
        rungs_segmented_reduce_sum_u32(values, out, 2, one, -1),
        rungs_segmented_reduce_sum_u32(values, out, 2, (rungs_segments){NULL, 1, 4}, 0),
        rungs_segmented_reduce_sum_u32(values, out, 2, (rungs_segments){offsets, 1, 2}, 0),
        rungs_segmented_scan_sum_u32(values, values + 1, 2, one, RUNGS_INCLUSIVE, 0),
        rungs_segmented_scan_sum_u32(values, out, 2, (rungs_segments){offsets, UINT64_MAX, 4},
                                     RUNGS_INCLUSIVE, 0),
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(refused[i], RUNGS_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(affine_maps_keep_their_order_in_any_mix_of_segments),
        cmocka_unit_test(bad_offsets_give_a_status_and_touch_nothing_outside),
        cmocka_unit_test(float_sums_have_the_same_bits_on_any_threads_and_at_any_address),
        cmocka_unit_test(only_a_sum_of_no_terms_is_a_positive_zero),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
