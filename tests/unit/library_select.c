#include "tests/unit/library.h"

#include <math.h>

#include "rungs.h"

typedef struct width {
    size_t size;
    rungs_status (*values)(const void *, void *, uint64_t, rungs_filter, uint64_t *, int);
    rungs_status (*indices)(const void *, uint64_t *, uint64_t, rungs_filter, uint64_t *, int);
    rungs_status (*bitmap)(const void *, uint8_t *, uint64_t, rungs_filter, int);
} width;

#define WIDTH(bits)                                                                                \
    { (bits) / 8, rungs_select_u##bits, rungs_select_indices_u##bits, rungs_range_bitmap_u##bits }
static const width widths[] = {WIDTH(8), WIDTH(16), WIDTH(32), WIDTH(64)};

#define IS_BETWEEN(x, filter, kind)                                                                \
    ((x) >= (filter).lo.kind &&                                                                    \
     ((filter).closed ? (x) <= (filter).hi.kind : (x) < (filter).hi.kind))

static bool is_kept(rungs_filter filter, const char *in, size_t size, size_t i) {
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } value = {0};
    memcpy(&value, in + i * size, size);
    int64_t with_sign = (int64_t)(value.bits << (64 - 8 * size)) >> (64 - 8 * size);
    double real = size == 4 ? value.narrow : value.wide;
    return filter.by == RUNGS_BY_BYTES            ? filter.mask[i] != 0
           : filter.by == RUNGS_BY_BITS           ? filter.mask[i / 8] >> i % 8 & 1
           : filter.by == RUNGS_BY_UNSIGNED_RANGE ? IS_BETWEEN(value.bits, filter, u)
           : filter.by == RUNGS_BY_SIGNED_RANGE   ? IS_BETWEEN(with_sign, filter, i)
                                                  : IS_BETWEEN(real, filter, f);
}

static void check(const width *of, const char *in, size_t n, rungs_filter filter,
                  const trial *how) {
    bool by_mask = filter.mask;
    guarded values = guarded_new(n, of->size, how->offset), bits = guarded_new((n + 7) / 8, 1, 1);
    guarded indices = guarded_new(n, sizeof(uint64_t), how->offset);
    uint64_t kept = JUNK, listed = JUNK, expected = 0, wrong = 0;
    assert_int_equal(of->values(in, values.data, n, filter, &kept, how->threads), RUNGS_OK);
    assert_int_equal(
        of->indices(by_mask ? NULL : in, indices.data, n, filter, &listed, how->threads), RUNGS_OK);
    assert_int_equal(of->bitmap(in, bits.data, n, filter, how->threads),
                     by_mask ? RUNGS_BAD_ARGUMENT : RUNGS_OK);
    for (size_t i = 0; i < n; i++) {
        bool wanted = is_kept(filter, in, of->size, i);
        wrong += !by_mask && wanted != (((uint8_t *)bits.data)[i / 8] >> i % 8 & 1);
        if (!wanted)
            continue;
        wrong +=
            ((uint64_t *)indices.data)[expected] != i ||
            memcmp((char *)values.data + expected * of->size, in + i * of->size, of->size) != 0;
        expected++;
    }
    if (wrong || kept != expected || listed != expected)
        fail_msg("%zu-byte elements, n %zu, filter %d, %d threads", of->size, n, filter.by,
                 how->threads);
    guarded_free(values);
    guarded_free(bits);
    guarded_free(indices);
}

static guarded random_bytes(size_t count, size_t offset, unsigned percent_not_zero) {
    guarded made = guarded_new(count, 1, offset);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = next_random();
        ((uint8_t *)made.data)[i] = (bits >> 32) * 100 >> 32 < percent_not_zero ? (uint8_t)bits : 0;
    }
    return made;
}

TEST(every_filter_keeps_its_elements_in_order) {
    static const unsigned percents[] = {0, 2, 50, 100, 100};
    for (const width *of = widths; of < widths + COUNT_OF(widths); of++) {
        FOR_EACH_TRIAL(how) {
            size_t n = how->bytes / of->size;
            guarded in = random_bytes(n * of->size, how->offset / 2 * of->size, 100);
            for (rungs_filter_kind by = RUNGS_BY_BYTES; by <= RUNGS_BY_SIGNED_RANGE; by++) {
                guarded mask = random_bytes(by == RUNGS_BY_BYTES ? n : (n + 7) / 8, how->offset,
                                            percents[next_random() % COUNT_OF(percents)]);
                rungs_filter filter = {by, by <= RUNGS_BY_BITS ? mask.data : NULL};
                filter.hi.u = next_random() >> (65 - 8 * of->size);
                filter.lo.i = by == RUNGS_BY_SIGNED_RANGE ? -filter.hi.i : filter.hi.i / 4;
                check(of, in.data, n, filter, how);
                guarded_free(mask);
            }
            guarded_free(in);
        }
    }
}

/* Longer than a word of flags, so that vectors and the loop after them both see every value. */
enum { EDGE_ELEMENTS = 64 + 40 };

TEST(whole_bounds_need_not_fit_the_elements) {
    static const int64_t edges[] = {INT64_MIN, INT32_MIN, -32769, -128,      -1,         0,
                                    1,         127,       255,    INT32_MAX, UINT32_MAX, INT64_MAX};
    const size_t count = COUNT_OF(edges);
    for (const width *of = widths; of < widths + COUNT_OF(widths); of++) {
        uint64_t in[EDGE_ELEMENTS];
        for (size_t i = 0; i < EDGE_ELEMENTS; i++)
            memcpy((char *)in + i * of->size,
                   &(uint64_t){(uint64_t)edges[i / 3 % count] + i % 3 - 1}, of->size);
        for (size_t i = 0; i < 4 * count * count; i++)
            check(of, (const char *)in, EDGE_ELEMENTS,
                  (rungs_filter){i % 2 ? RUNGS_BY_SIGNED_RANGE : RUNGS_BY_UNSIGNED_RANGE,
                                 .lo.i = edges[i / 4 % count], .hi.i = edges[i / 4 / count],
                                 (int)(i / 2 % 2)},
                  trials);
    }
}

TEST(floats_are_compared_exactly) {
    static const double magnitudes[] = {0,   1e-320, 1e-46,          0x1p-149, 1e-40,   0x1p-126,
                                        0.1, 1,      0x1.fffffep127, 1e39,     INFINITY};
    const size_t count = 2 * COUNT_OF(magnitudes);
    double edges[2 * COUNT_OF(magnitudes)], wide[EDGE_ELEMENTS];
    float narrow[EDGE_ELEMENTS];
    for (size_t i = 0; i < count; i++)
        edges[i] = i % 2 ? -magnitudes[i / 2] : magnitudes[i / 2];
    for (size_t i = 0; i < EDGE_ELEMENTS; i++) {
        const float towards[] = {-INFINITY, INFINITY, i % 8 < 4 ? NAN : -NAN};
        double edge = edges[i / 4 % count];
        wide[i] = i % 4 == 3 ? edge : i % 4 == 2 ? towards[2] : nextafter(edge, towards[i % 4]);
        narrow[i] = i % 4 >= 2 ? (float)wide[i] : nextafterf((float)edge, towards[i % 4]);
    }
    for (size_t i = 0; i < 2 * count * count; i++) {
        rungs_filter filter = {RUNGS_BY_FLOAT_RANGE, .lo.f = edges[i / 2 % count],
                               .hi.f = edges[i / 2 / count], (int)(i % 2)};
        check(&widths[2], (const char *)narrow, EDGE_ELEMENTS, filter, trials);
        check(&widths[3], (const char *)wide, EDGE_ELEMENTS, filter, trials);
    }
}

TEST(bad_arguments_are_refused) {
    uint32_t in[2] = {0}, out[2];
    uint64_t kept = JUNK;
    const rungs_filter by_mask = {RUNGS_BY_BYTES, (uint8_t *)in};
    const rungs_filter bad[] = {{RUNGS_BY_BITS},
                                {RUNGS_BY_BYTES, (uint8_t *)out},
                                {RUNGS_BY_FLOAT_RANGE, .hi.f = NAN},
                                {RUNGS_BY_FLOAT_RANGE + 1}};
    assert_int_equal(rungs_select_u32(NULL, NULL, 0, bad[0], &kept, 0), RUNGS_OK);
    assert_int_equal(kept, 0);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(rungs_select_u32(in, out, 2, bad[i], &kept, 0), RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_select_u16(in, out, 2, (rungs_filter){RUNGS_BY_FLOAT_RANGE}, &kept, 0),
                     RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_select_u32(NULL, out, 2, by_mask, &kept, 0), RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_select_u32(out, out, 2, by_mask, &kept, 0), RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_select_u32(in, out, 2, by_mask, NULL, 0), RUNGS_BAD_ARGUMENT);
    assert_int_equal(rungs_select_u32(in, out, 2, by_mask, &kept, -1), RUNGS_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_filter_keeps_its_elements_in_order),
        cmocka_unit_test(whole_bounds_need_not_fit_the_elements),
        cmocka_unit_test(floats_are_compared_exactly),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
