/* Every function of the CPU library on 64 threads, from several callers at once, against its own
 * answer on one thread. scripts/test-threads runs it under ThreadSanitizer. */
#include "tests/unit/library.h"

#include <pthread.h>

#include "rungs.h"

enum { THREADS = 64, CALLERS = 3, BINS = 1000, LINE = 64 };
enum { BYTES = THREADS * BYTES_PER_THREAD + 1000, OUTPUT_BYTES = 5 * BYTES + BINS * 8 };

/* Only read, once main has filled them. The floats are whole and sum exactly in any order. */
static struct {
    void *mixed;
    float *f32;
    double *f64;
    uint32_t *lengths, *stream;
    uint64_t words;
} input;

typedef struct call {
    rungs_status (*function)(struct call *self);
    int threads;
    void *out, *scratch;
    size_t scratch_bytes;
    uint64_t answer_bytes; /* the part of `out` that is specified */
    rungs_status status;
} call;

#define SCAN_AND_REDUCE(op, type, data)                                                            \
    static rungs_status scan_##op(call *self) {                                                    \
        self->answer_bytes = BYTES;                                                                \
        return rungs_scan_##op(data, self->out, BYTES / sizeof(type), RUNGS_INCLUSIVE,             \
                               self->threads);                                                     \
    }                                                                                              \
    static rungs_status reduce_##op(call *self) {                                                  \
        self->answer_bytes = sizeof(type);                                                         \
        return rungs_reduce_##op(data, self->out, BYTES / sizeof(type), self->threads);            \
    }
SCAN_AND_REDUCE(sum_u32, uint32_t, input.mixed)
SCAN_AND_REDUCE(sum_u64, uint64_t, input.mixed)
SCAN_AND_REDUCE(sum_f32, float, input.f32)
SCAN_AND_REDUCE(sum_f64, double, input.f64)
SCAN_AND_REDUCE(max_u32, uint32_t, input.mixed)
SCAN_AND_REDUCE(affine, rungs_affine, input.mixed)

#define COMPACT(name, type, data)                                                                  \
    static rungs_status compact_##name(call *self) {                                               \
        uint64_t kept = 0;                                                                         \
        rungs_status status =                                                                      \
            rungs_compact_##name(data, self->out, BYTES / sizeof(type), &kept, self->threads);     \
        self->answer_bytes = kept * sizeof(type);                                                  \
        return status;                                                                             \
    }
COMPACT(u32, uint32_t, input.mixed)
COMPACT(u64, uint64_t, input.mixed)
COMPACT(f32, float, input.f32)
COMPACT(f64, double, input.f64)

static rungs_status select_by_bits(call *self) {
    uint64_t kept = 0;
    rungs_status status =
        rungs_select_u32(input.lengths, self->out, BYTES / 4,
                         (rungs_filter){RUNGS_BY_BITS, input.mixed}, &kept, self->threads);
    self->answer_bytes = kept * sizeof(uint32_t);
    return status;
}

static rungs_status range_bitmap(call *self) {
    self->answer_bytes = BYTES / 8;
    return rungs_range_bitmap_u8(input.mixed, self->out, BYTES,
                                 (rungs_filter){RUNGS_BY_UNSIGNED_RANGE, .hi.u = 50},
                                 self->threads);
}

static rungs_status reduce_by_key(call *self) {
    uint64_t runs = 0;
    rungs_keys keys = {input.mixed, (char *)self->out + BYTES, sizeof(uint32_t)};
    rungs_status status =
        rungs_reduce_by_key_sum_f32(keys, input.f32, self->out, BYTES / 4, &runs, self->threads);
    self->answer_bytes = runs * sizeof(float);
    return status;
}

static const rungs_bins bins = {BINS, 1, -1, 300};

#define HISTOGRAM(name, type, data)                                                                \
    static rungs_status histogram_##name(call *self) {                                             \
        self->answer_bytes = BINS * sizeof(uint64_t);                                              \
        return rungs_histogram_##name(data, BYTES / sizeof(type), bins, self->out, self->scratch,  \
                                      self->scratch_bytes, self->threads);                         \
    }
HISTOGRAM(u8, uint8_t, input.mixed)
HISTOGRAM(u16, uint16_t, input.mixed)
HISTOGRAM(i32, int32_t, input.mixed)
HISTOGRAM(f32, float, input.f32)
HISTOGRAM(f64, double, input.f64)

static rungs_status reduce_by_tag(call *self) {
    self->answer_bytes = BINS * sizeof(uint64_t);
    return rungs_reduce_by_tag(input.mixed, input.lengths, BYTES / 4, BINS, self->out,
                               self->scratch, self->scratch_bytes, self->threads);
}

/* An eighth of the input is enough for every thread. */
static rungs_status sort_f32(call *self) {
    self->answer_bytes = BYTES / 32 * sizeof(float);
    return rungs_sort_f32(input.f32, self->out, BYTES / 32, (char *)self->out + BYTES, BYTES,
                          self->threads);
}

static rungs_status sort_pairs_u64(call *self) {
    uint64_t n = BYTES / 64, *keys = self->out;
    self->answer_bytes = n * (sizeof *keys + sizeof(uint32_t));
    return rungs_sort_pairs_u64(input.mixed, keys, input.lengths, (uint32_t *)(keys + n), n,
                                (char *)self->out + BYTES, BYTES, self->threads);
}

static rungs_status rle_encode(call *self) {
    uint32_t *lengths = self->out;
    uint8_t *values = (uint8_t *)(lengths + BYTES);
    uint64_t runs = 0;
    rungs_status status =
        rungs_rle_encode(input.mixed, BYTES, values, lengths, &runs, self->threads);
    memmove(lengths + runs, values, runs);
    self->answer_bytes = 5 * runs;
    return status;
}

static rungs_status rle_decode(call *self) {
    return rungs_rle_decode(input.mixed, input.lengths, BYTES / 4, self->out, OUTPUT_BYTES,
                            &self->answer_bytes, self->threads);
}

static rungs_status bdi_encode(call *self) {
    uint64_t words = 0;
    rungs_status status =
        rungs_bdi_encode(input.mixed, BYTES, LINE, self->out, &words, self->threads);
    self->answer_bytes = words * sizeof(uint32_t);
    return status;
}

static rungs_status bdi_decode(call *self) {
    self->answer_bytes = BYTES;
    return rungs_bdi_decode(input.stream, input.words, self->out, BYTES, LINE, self->threads);
}

static rungs_status bdi_sum(call *self) {
    self->answer_bytes = sizeof(uint32_t);
    return rungs_bdi_sum(input.stream, input.words, self->out, BYTES, LINE, self->threads);
}

static void *make_call(void *context) {
    call *self = context;
    self->status = self->function(self);
    return NULL;
}

/* The first is the one on a single thread. */
static call calls[1 + CALLERS];

static void callers_agree(void **state) {
    pthread_t callers[COUNT_OF(calls)];
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        memset(calls[i].out, JUNK + (int)i, calls[i].answer_bytes);
        calls[i].function = (rungs_status(*)(call *)) * state;
        assert_int_equal(pthread_create(&callers[i], NULL, make_call, &calls[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        pthread_join(callers[i], NULL);
    assert_true(calls[0].answer_bytes > 0);
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_int_equal(calls[i].status, RUNGS_OK);
        assert_int_equal(calls[i].answer_bytes, calls[0].answer_bytes);
        assert_true(memcmp(calls[i].out, calls[0].out, calls[0].answer_bytes) == 0);
    }
}

/* Stretches of zeros, of small words and of random ones. */
static void make_input(void) {
    uint32_t *words = input.mixed = must_calloc(BYTES, 1);
    input.lengths = must_calloc(BYTES, 1);
    input.f32 = must_calloc(BYTES, 1);
    input.f64 = must_calloc(BYTES, 1);
    for (size_t i = 0; i < BYTES / 4; i++) {
        uint64_t bits = next_random();
        size_t stretch = i / 1000 % 3;
        words[i] = stretch == 0 ? 0 : stretch == 1 ? bits % 100 : (uint32_t)bits;
        input.lengths[i] = (bits >> 32) % 9;
        input.f64[i / 2] = input.f32[i] = (float)((bits >> 40) % 3);
    }
    input.stream = must_calloc(rungs_bdi_bound(BYTES, LINE), sizeof(uint32_t));
    rungs_bdi_encode(input.mixed, BYTES, LINE, input.stream, &input.words, 1);
}

#define TEST_OF(function)                                                                          \
    { #function, callers_agree, NULL, NULL, (void *)(function) }

int main(void) {
    make_input();
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        size_t scratch_bytes =
            rungs_histogram_scratch(bins, THREADS) + rungs_reduce_by_tag_scratch(BINS, THREADS);
        calls[i] = (call){.threads = i ? THREADS : 1,
                          .out = must_calloc(OUTPUT_BYTES, 1),
                          .scratch = must_calloc(scratch_bytes, 1),
                          .scratch_bytes = scratch_bytes};
    }
    const struct CMUnitTest tests[] = {
        TEST_OF(scan_sum_u32),   TEST_OF(scan_sum_u64),   TEST_OF(scan_sum_f32),
        TEST_OF(scan_sum_f64),   TEST_OF(scan_max_u32),   TEST_OF(scan_affine),
        TEST_OF(reduce_sum_u32), TEST_OF(reduce_sum_u64), TEST_OF(reduce_sum_f32),
        TEST_OF(reduce_sum_f64), TEST_OF(reduce_max_u32), TEST_OF(reduce_affine),
        TEST_OF(compact_u32),    TEST_OF(compact_u64),    TEST_OF(compact_f32),
        TEST_OF(compact_f64),    TEST_OF(select_by_bits), TEST_OF(range_bitmap),
        TEST_OF(reduce_by_key),  TEST_OF(histogram_u8),   TEST_OF(histogram_u16),
        TEST_OF(histogram_i32),  TEST_OF(histogram_f32),  TEST_OF(histogram_f64),
        TEST_OF(reduce_by_tag),  TEST_OF(rle_encode),     TEST_OF(rle_decode),
        TEST_OF(sort_f32),       TEST_OF(sort_pairs_u64), TEST_OF(bdi_encode),
        TEST_OF(bdi_decode),     TEST_OF(bdi_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
