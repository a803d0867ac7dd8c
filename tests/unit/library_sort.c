/* The library's sorts, and the program's reference, against qsort with the order spelled out. */
#include "tests/unit/library.h"

#include <math.h>

/* Two tests reach inside the sort of 8-byte keys. */
#define RUNGS_SUFFIX u64
#define RUNGS_VARIANT_HEADER "core/elements/u64.h"
#include "cpu/sort/buckets.h"
#include "cpu/sort/quicksort.h"
#include "rungs.h"
#include "suites/sort/reference.h"

static const rungs_type types[] = {RUNGS_U32, RUNGS_I32, RUNGS_F32,
                                   RUNGS_U64, RUNGS_I64, RUNGS_F64};

void *rungs_allocate(size_t count, size_t size) {
    return must_calloc(count, size);
}

/* With no values, the keys alone are sorted. */
static rungs_status sort(rungs_type type, sort_columns in, sort_columns out, size_t n,
                         guarded scratch, int threads) {
#define SORT(name)                                                                                 \
    (in.values ? rungs_sort_pairs_##name(in.keys, out.keys, in.values, out.values, n,              \
                                         scratch.data, scratch.bytes, threads)                     \
               : rungs_sort_##name(in.keys, out.keys, n, scratch.data, scratch.bytes, threads))
    return type == RUNGS_U32   ? SORT(u32)
           : type == RUNGS_I32 ? SORT(i32)
           : type == RUNGS_F32 ? SORT(f32)
           : type == RUNGS_U64 ? SORT(u64)
           : type == RUNGS_I64 ? SORT(i64)
                               : SORT(f64);
}

/* A key as a sign and a magnitude, and where it was. */
typedef struct entry {
    uint64_t magnitude;
    uint32_t position;
    bool is_negative;
} entry;

static entry entry_of(rungs_type type, uint64_t bits, size_t position) {
    uint64_t sign = UINT64_C(1) << (8 * rungs_type_size(type) - 1);
    if (type == RUNGS_U32 || type == RUNGS_U64 || bits < sign)
        return (entry){bits, (uint32_t)position, false};
    uint64_t magnitude = rungs_type_is_float(type) ? bits - sign : 2 * sign - bits;
    return (entry){magnitude, (uint32_t)position, magnitude != 0};
}

static int by_key_and_position(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->is_negative != b->is_negative)
        return a->is_negative ? -1 : 1;
    if (a->magnitude != b->magnitude)
        return (a->magnitude < b->magnitude) != a->is_negative ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

typedef enum shape {
    RANDOM,
    SPECIAL,
    SKEWED,
    FEW,
    MIDDLE_BITS,
    CLUSTERS,
    ONE_STRAY,
    CONSTANT,
    RISING,
    FALLING,
    FALLING_IN_STEPS,
    RISING_BUT_ONE,
    SHAPES
} shape;

static uint64_t draw(shape kind, size_t size, size_t i, size_t n) {
    uint64_t sign = UINT64_C(1) << (8 * size - 1), random = next_random();
    uint64_t infinity = size == 4 ? 0x7f800000 : 0x7ff0000000000000;
    /* With either sign: zero, the least denormal, infinity, a signalling NaN and the last NaN. */
    uint64_t specials[] = {0, 1, infinity, infinity + 1, sign - 1};
    switch (kind) {
    case SPECIAL:
        return random % 8 < 5 ? specials[random % 8] | (random >> 8 & 1) * sign : next_random();
    case SKEWED:
        return random & next_random() & next_random() & next_random();
    case FEW:
        return random % 3 * 0x5555555555555555;
    case MIDDLE_BITS:
        return 0x8000000080000001 | (random % 4096) << 9;
    case CLUSTERS:
        return random & (0xf * (sign >> 3) | 0xff);
    case ONE_STRAY:
        return i == n / 3 ? 5 : sign + 7;
    case CONSTANT:
        return UINT64_MAX;
    case RISING:
        return i / 2;
    case FALLING:
        return n - i;
    case FALLING_IN_STEPS:
        return (n - i) / 3 | (i + 2 >= n && i % 2 ? sign : 0);
    case RISING_BUT_ONE:
        return i == n - n / 7 - 1 ? 0 : i;
    default:
        return random;
    }
}

typedef struct sample {
    rungs_type type;
    shape kind;
    size_t n, size;
    sort_columns in, expected;
} sample;

static sort_columns new_columns(size_t n, size_t size) {
    return (sort_columns){must_calloc(n + 1, size), must_calloc(n + 1, sizeof(uint32_t))};
}

static void free_columns(sort_columns columns) {
    free(columns.keys);
    free(columns.values);
}

/* The values are random, so that a sort cannot pass by breaking ties with them. */
static sample new_sample(rungs_type type, shape kind, size_t n) {
    size_t size = rungs_type_size(type);
    sample made = {type, kind, n, size, new_columns(n, size), new_columns(n, size)};
    for (size_t i = 0; i < n; i++) {
        uint64_t bits = draw(kind, size, i, n);
        memcpy((char *)made.in.keys + i * size, &bits, size);
        made.in.values[i] = (uint32_t)next_random();
    }
    sort_columns spare = new_columns(n, size);
    sort_for_reference(type, n, made.in, made.expected, spare);
    free_columns(spare);
    return made;
}

static void free_sample(sample made) {
    free_columns(made.in);
    free_columns(made.expected);
}

static void check(const sample *given, bool pairs, int threads, size_t offset) {
    size_t n = given->n, size = given->size, value_count = pairs ? n : 0;
    guarded keys = guarded_new(n, size, offset / 2), sorted = guarded_new(n, size, offset);
    guarded values = guarded_new(value_count, 4, offset);
    guarded moved = guarded_new(value_count, 4, 3 * offset);
    guarded scratch = guarded_new(rungs_sort_scratch(n, size, pairs ? 4 : 0), 1, offset);
    memcpy(keys.data, given->in.keys, keys.bytes);
    memcpy(values.data, given->in.values, values.bytes);
    assert_int_equal(sort(given->type, (sort_columns){keys.data, pairs ? values.data : NULL},
                          (sort_columns){sorted.data, moved.data}, n, scratch, threads),
                     RUNGS_OK);
    if (memcmp(sorted.data, given->expected.keys, sorted.bytes) != 0 ||
        memcmp(moved.data, given->expected.values, moved.bytes) != 0 ||
        memcmp(keys.data, given->in.keys, keys.bytes) != 0 ||
        memcmp(values.data, given->in.values, values.bytes) != 0)
        fail_msg("type %d, shape %d, n %zu, pairs %d, %d threads, offset %zu", given->type,
                 given->kind, n, pairs, threads, offset);
    guarded all[] = {keys, sorted, values, moved, scratch};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        guarded_free(all[i]);
}

static void check_both(rungs_type type, shape kind, size_t n, int threads, size_t offset) {
    sample given = new_sample(type, kind, n);
    check(&given, false, threads, offset);
    check(&given, true, threads, offset);
    free_sample(given);
}

TEST(the_reference_agrees_with_qsort) {
    enum { N = 3001 };
    static entry entries[N];
    for (size_t t = 0; t < COUNT_OF(types); t++)
        for (shape kind = 0; kind < SHAPES; kind++) {
            sample given = new_sample(types[t], kind, N);
            const char *keys = given.in.keys, *sorted = given.expected.keys;
            for (size_t i = 0; i < N; i++) {
                uint64_t bits = 0;
                memcpy(&bits, keys + i * given.size, given.size);
                entries[i] = entry_of(types[t], bits, i);
            }
            qsort(entries, N, sizeof *entries, by_key_and_position);
            for (size_t i = 0; i < N; i++) {
                assert_memory_equal(sorted + i * given.size,
                                    keys + entries[i].position * given.size, given.size);
                assert_int_equal(given.expected.values[i], given.in.values[entries[i].position]);
            }
            free_sample(given);
        }
}

TEST(floats_go_by_total_order_but_the_zeros_tie) {
    const float keys[] = {NAN, 0.0F, INFINITY, -0.0F, -1, -NAN, 0.0F, -INFINITY, 1};
    const uint32_t positions[] = {0, 1, 2, 3, 4, 5, 6, 7, 8}, order[] = {5, 7, 4, 1, 3, 6, 8, 2, 0};
    float alone[9], paired[9];
    uint32_t moved[9];
    assert_int_equal(rungs_sort_f32(keys, alone, 9, NULL, 0, 0), RUNGS_OK);
    assert_int_equal(rungs_sort_pairs_f32(keys, paired, positions, moved, 9, NULL, 0, 0), RUNGS_OK);
    assert_memory_equal(moved, order, sizeof order);
    for (int i = 0; i < 9; i++) {
        assert_memory_equal(&alone[i], &keys[order[i]], sizeof(float));
        assert_memory_equal(&paired[i], &keys[order[i]], sizeof(float));
    }
}

TEST(every_short_length_is_sorted) {
    for (size_t n = 0; n <= 530; n++)
        for (size_t t = 0; t < COUNT_OF(types); t++)
            check_both(types[t], t % 2 ? RANDOM : next_random() % SHAPES, n, 0, n % 16);
}

TEST(every_type_and_shape_is_sorted_alone_and_on_threads) {
    static const size_t lengths[] = {1, 2, 3, 17, 65, 300, 4099, 40003};
    static const int threads[] = {1, 2, 3, 16, 256};
    for (size_t t = 0; t < COUNT_OF(types); t++)
        for (shape kind = 0; kind < SHAPES; kind++)
            for (size_t i = 0; i < COUNT_OF(lengths); i++)
                check_both(types[t], kind, lengths[i], threads[(t + kind) % COUNT_OF(threads)],
                           (i + kind) % 8);
}

/* Past the size at which stores bypass the caches, and one thread cuts pairs into buckets too. */
TEST(long_inputs_are_sorted) {
    static const int threads[] = {1, 3, 256, 2, 16};
    for (shape kind = 0; kind < SHAPES; kind++) {
        rungs_type type = types[(kind + kind / COUNT_OF(types) * 3 + 1) % COUNT_OF(types)];
        check_both(type, kind, STREAMING_BYTES / rungs_type_size(type) + 1001,
                   threads[kind % COUNT_OF(threads)], kind % 4);
    }
}

TEST(a_misleading_sample_costs_only_time) {
    enum { N = 20011, WORKERS = 4 };
    const splitters lopsided = {3, {0, UINT64_C(1) << 56, UINT64_MAX}};
    const sort_kernel *kernel = ISA_BEST(sort_kernel_u64);
    sample given = new_sample(RUNGS_F64, SPECIAL, N);
    sort_columns out = new_columns(N, given.size);
    guarded room = guarded_new(rungs_sort_scratch(N, given.size, 4), 1, 0);
    sort_job job = {given.in.keys, out.keys, given.in.values, out.values, N, KEY_FLOAT, room.data};
    sort_in_buckets_u64(&job, kernel, &lopsided, WORKERS);
    assert_memory_equal(out.keys, given.expected.keys, N * given.size);
    assert_memory_equal(out.values, given.expected.values, N * sizeof(uint32_t));
    if (kernel->sort_in_blocks) {
        memset(out.keys, JUNK, N * given.size);
        job.values = NULL;
        kernel->sort_in_blocks(&job, &lopsided, WORKERS);
        assert_memory_equal(out.keys, given.expected.keys, N * given.size);
    }
    guarded_free(room);
    free_columns(out);
    free_sample(given);
}

#ifdef __x86_64__
TEST(a_quicksort_that_runs_out_of_patience_still_sorts) {
    if (cpu_best_isa() == CPU_ISA_PLAIN)
        skip();
    for (shape kind = 0; kind < SHAPES; kind++) {
        sample given = new_sample(RUNGS_U64, kind, 5003);
        bool is_wide = cpu_best_isa() == CPU_ISA_AVX512;
        (is_wide ? quicksort_avx512_u64 : quicksort_avx2_u64)(given.in.keys, given.n, 0);
        assert_memory_equal(given.in.keys, given.expected.keys, given.n * given.size);
        free_sample(given);
    }
}
#endif

TEST(scratch_is_at_most_one_copy_and_a_tenth) {
    for (uint64_t n = 0; n < UINT64_C(1) << 40; n += 1 + n / 64)
        for (size_t bytes = 4; bytes <= 12; bytes += 4)
            assert_true(10 * rungs_sort_scratch(n, bytes == 4 ? 4 : 8, bytes == 12 ? 4 : 0) <=
                        11 * n * bytes);
    assert_true(rungs_sort_scratch(UINT64_MAX / 4, 8, 4) == SIZE_MAX);
}

TEST(bad_arguments_are_refused) {
    enum { N = 100 };
    static uint32_t in[N], out[N], values[N], moved[N], room[3 * N];
    size_t bytes = rungs_sort_scratch(N, 4, 4), less = rungs_sort_scratch(N, 4, 0);
    assert_int_equal(rungs_sort_u32(NULL, NULL, 0, NULL, 0, 0), RUNGS_OK);
    assert_int_equal(rungs_sort_pairs_u32(NULL, NULL, NULL, NULL, 0, NULL, 0, 0), RUNGS_OK);
    assert_int_equal(rungs_sort_u32(in, out, N, room, less - 1, 0), RUNGS_SCRATCH_TOO_SMALL);
    assert_int_equal(rungs_sort_pairs_u32(in, out, values, moved, N, room, bytes - 1, 0),
                     RUNGS_SCRATCH_TOO_SMALL);
    const rungs_status refused[] = {
        rungs_sort_u32(NULL, out, N, room, less, 0),
        rungs_sort_u32(in, NULL, N, room, less, 0),
        rungs_sort_u32(in, out, N, NULL, less, 0),
        rungs_sort_u32(in, in, N, room, less, 0),
        rungs_sort_u32(in, room + N, N, room, less, 0),
        rungs_sort_u32(in, out, N, room, less, -1),
        rungs_sort_u32(in, out, UINT64_MAX / 2, room, SIZE_MAX, 0),
        rungs_sort_pairs_u32(in, out, NULL, moved, N, room, bytes, 0),
        rungs_sort_pairs_u32(in, out, values, NULL, N, room, bytes, 0),
        rungs_sort_pairs_u32(in, out, values, values, N, room, bytes, 0),
        rungs_sort_pairs_u32(in, out, values, out, N, room, bytes, 0),
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_int_equal(refused[i], RUNGS_BAD_ARGUMENT);
    /* The inputs are only read, so they may be one array. */
    assert_int_equal(rungs_sort_pairs_u32(in, out, in, moved, N, room, bytes, 0), RUNGS_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_agrees_with_qsort),
        cmocka_unit_test(floats_go_by_total_order_but_the_zeros_tie),
        cmocka_unit_test(every_short_length_is_sorted),
        cmocka_unit_test(every_type_and_shape_is_sorted_alone_and_on_threads),
        cmocka_unit_test(long_inputs_are_sorted),
        cmocka_unit_test(a_misleading_sample_costs_only_time),
#ifdef __x86_64__
        cmocka_unit_test(a_quicksort_that_runs_out_of_patience_still_sorts),
#endif
        cmocka_unit_test(scratch_is_at_most_one_copy_and_a_tenth),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return run_for_isa(tests, COUNT_OF(tests));
}
