/* The tuned functions against exact arithmetic, on cases drawn from a seed: type, length, contents,
 * each buffer's alignment, and threads. RUNGS_SEED and RUNGS_CASES draw other cases, and more. */
#include "tests/unit/library.h"

#include <math.h>

#include "core/bdi_stream.h"

static uint64_t below(uint64_t bound) {
    return (next_random() >> 8) % bound;
}

/* Every number of digits is as likely as any other. */
static uint64_t up_to_bits(int bits) {
    return below(UINT64_C(1) << below((uint64_t)bits + 1));
}

static size_t draw_count(size_t size) {
    return (below(8) ? below(2048 << below(10)) >> below(2) * 6
                     : STREAMING_BYTES + up_to_bits(20)) /
           size;
}

static int draw_threads(void) {
    return (int)below(below(4) ? 5 : 40);
}

static guarded draw_buffer(size_t count, size_t size, size_t alignment) {
    return guarded_new(count * size / alignment, alignment, below(2) * below(64));
}

typedef enum type { U32, U64, F32, F64, MAX, AFFINE, TYPES } type;
static const size_t sizes[] = {4, 8, 4, 8, 4, 8};

/* Floats are whole multiples of `unit`, and so small that no sum of any of them rounds. */
static uint64_t draw_term(type of, size_t index, size_t n) {
    uint64_t reach = (UINT64_C(1) << (of == F32 ? 24 : 53)) / n;
    if (of == F32 || of == F64)
        return below(2 * reach + 1) - reach;
    return of == MAX ? index * 1000 + up_to_bits(20) : next_random() | (of == AFFINE);
}

static uint64_t apply(type of, uint64_t earlier, uint64_t later) {
    uint32_t a = (uint32_t)later * (uint32_t)earlier;
    uint32_t b = (uint32_t)later * (uint32_t)(earlier >> 32) + (uint32_t)(later >> 32);
    return of == MAX      ? max_u64(earlier, later)
           : of == AFFINE ? (uint64_t)b << 32 | a
                          : earlier + later;
}

static void store(type of, void *array, size_t index, uint64_t value, double unit) {
    if (of == F32)
        ((float *)array)[index] = (float)((double)(int64_t)value * unit);
    else if (of == F64)
        ((double *)array)[index] = (double)(int64_t)value * unit;
    else if (sizes[of] == 4)
        ((uint32_t *)array)[index] = (uint32_t)value;
    else
        memcpy((char *)array + 8 * index, &value, 8);
}

#define BY_TYPE(of, function, ...)                                                                 \
    ((of) == U32   ? function##sum_u32(__VA_ARGS__)                                                \
     : (of) == U64 ? function##sum_u64(__VA_ARGS__)                                                \
     : (of) == F32 ? function##sum_f32(__VA_ARGS__)                                                \
     : (of) == F64 ? function##sum_f64(__VA_ARGS__)                                                \
     : (of) == MAX ? function##max_u32(__VA_ARGS__)                                                \
                   : function##affine(__VA_ARGS__))

static bool scan_and_reduce(void) {
    type of = (type)below(TYPES);
    size_t size = sizes[of], n = draw_count(size), alignment = of == AFFINE ? 4 : size;
    guarded in = draw_buffer(n, size, alignment), out = draw_buffer(n, size, alignment);
    void *source = below(4) ? in.data : out.data, *found = must_calloc(1, size);
    char *totals = must_calloc(n + 1, size);
    double unit = ldexp(1, (int)below(200) - 100);
    uint64_t total = of == AFFINE;
    store(of, totals, 0, total, unit);
    for (size_t i = 0; i < n; i++) {
        uint64_t term = draw_term(of, i, n);
        store(of, source, i, term, unit);
        store(of, totals, i + 1, total = apply(of, total, term), unit);
    }
    rungs_scan_kind kind = (rungs_scan_kind)below(2);
    bool right = BY_TYPE(of, rungs_reduce_, source, found, n, draw_threads()) == RUNGS_OK &&
                 memcmp(found, totals + n * size, size) == 0 &&
                 BY_TYPE(of, rungs_scan_, source, out.data, n, kind, draw_threads()) == RUNGS_OK &&
                 memcmp(out.data, totals + (kind == RUNGS_INCLUSIVE ? size : 0), n * size) == 0;
    free(found);
    free(totals);
    guarded_free(in);
    guarded_free(out);
    return right;
}

static bool compact(void) {
    type of = (type)below(F64 + 1);
    size_t size = sizes[of], n = draw_count(size), count = 0;
    guarded in = draw_buffer(n, size, size), out = draw_buffer(n, size, size);
    char *expected = must_calloc(n + 1, size);
    uint64_t sign = UINT64_C(1) << (8 * size - 1), kept = 0;
    for (size_t i = 0, stretch = 0, share = 0; i < n; i++, stretch--) {
        if (!stretch)
            stretch = 1 + up_to_bits(18), share = below(3) ? below(101) : 100 * below(2);
        /* One bit alone makes denormals, and zeros with a sign. */
        uint64_t bits = below(100) >= share ? 0
                        : below(2)          ? sign >> below(8 * size)
                                            : next_random();
        memcpy((char *)in.data + i * size, &bits, size);
        if (bits & (of == F32 || of == F64 ? sign - 1 : 2 * sign - 1))
            memcpy(expected + count++ * size, &bits, size);
    }
    int threads = draw_threads();
    rungs_status status = of == U32   ? rungs_compact_u32(in.data, out.data, n, &kept, threads)
                          : of == U64 ? rungs_compact_u64(in.data, out.data, n, &kept, threads)
                          : of == F32 ? rungs_compact_f32(in.data, out.data, n, &kept, threads)
                                      : rungs_compact_f64(in.data, out.data, n, &kept, threads);
    bool right = status == RUNGS_OK && kept == count && !memcmp(out.data, expected, count * size);
    free(expected);
    guarded_free(in);
    guarded_free(out);
    return right;
}

/* Runs that add up to n, in stretches that each have a typical length. Returns their number. */
static size_t draw_runs(uint8_t *values, uint32_t *lengths, size_t room, uint8_t *bytes, size_t n,
                        uint32_t shortest) {
    size_t runs = 0;
    for (size_t done = 0, stretch = 0, reach = 0; done < n; done += lengths[runs++], stretch--) {
        if (!stretch)
            reach = 1 + up_to_bits(below(4) ? 8 : 18), stretch = 1 + up_to_bits(18) / reach;
        lengths[runs] = (uint32_t)min_u64(n - done, runs + 1 < room ? shortest + below(reach) : n);
        values[runs] = (uint8_t)((runs ? values[runs - 1] : 0) + 1 + below(255));
        memset(bytes + done, values[runs], lengths[runs]);
    }
    return runs;
}

static bool rle_encode(void) {
    size_t n = draw_count(1);
    guarded in = draw_buffer(n, 1, 1), values = draw_buffer(n, 1, 1),
            lengths = draw_buffer(n, 4, 4);
    uint8_t *true_values = must_calloc(n + 1, 1);
    uint32_t *true_lengths = must_calloc(n + 1, 4);
    uint64_t runs = draw_runs(true_values, true_lengths, n, in.data, n, 1), found = 0;
    bool right = rungs_rle_encode(in.data, n, values.data, lengths.data, &found, draw_threads()) ==
                     RUNGS_OK &&
                 found == runs && !memcmp(values.data, true_values, runs) &&
                 !memcmp(lengths.data, true_lengths, 4 * runs);
    free(true_values);
    free(true_lengths);
    guarded_free(in);
    guarded_free(values);
    guarded_free(lengths);
    return right;
}

static bool rle_decode(void) {
    size_t n = draw_count(1);
    uint8_t *expected = must_calloc(n + 1, 1), *drawn_values = must_calloc(n + 1, 1);
    uint32_t *drawn_lengths = must_calloc(n + 1, 4);
    uint64_t runs = draw_runs(drawn_values, drawn_lengths, n, expected, n, below(2)), length = 0;
    guarded values = draw_buffer(runs, 1, 1), lengths = draw_buffer(runs, 4, 4);
    memcpy(values.data, drawn_values, runs);
    memcpy(lengths.data, drawn_lengths, 4 * runs);
    size_t capacity = below(4) ? n : below(2 * n + 1);
    guarded out = draw_buffer(capacity, 1, 1);
    rungs_status status = rungs_rle_decode(values.data, lengths.data, runs, out.data, capacity,
                                           &length, draw_threads());
    bool right =
        length == n && (capacity < n ? status == RUNGS_OUTPUT_TOO_SMALL
                                     : status == RUNGS_OK && !memcmp(out.data, expected, n));
    free(expected);
    free(drawn_values);
    free(drawn_lengths);
    guarded_free(values);
    guarded_free(lengths);
    guarded_free(out);
    return right;
}

/* Words of one width, around zero and one base, as far off as a delta just can or cannot reach. */
static void draw_line(uint8_t *line, size_t bytes) {
    size_t width = 2 << below(3);
    uint64_t base = below(8) ? next_random() >> below(64) : 0, half = UINT64_C(128) << 8 * below(4);
    uint64_t kind = below(8), edges[] = {0, half - 1, -half, half, -half - 1};
    for (size_t at = 0; at < bytes; at += width) {
        uint64_t word = kind == 0 ? base
                        : kind == 1
                            ? next_random()
                            : (below(2) ? base : 0) + (kind == 2   ? edges[below(5)]
                                                       : kind == 3 ? edges[below(3)]
                                                                   : below(half) - half / 2);
        memcpy(line + at, &word, min_u64(width, bytes - at));
    }
}

/* A word at a time, as docs/library/bdi-format.md has it. Returns the stream's length. */
static uint64_t encode_plainly(const uint8_t *in, uint64_t n, uint32_t line, uint32_t *stream,
                               uint32_t *sum) {
    uint64_t groups = bdi_groups(n, line), end = bdi_entry_at(groups);
    int size = line == 64 ? 16 : 8;
    bdi_write_header(stream, n, line);
    for (uint64_t i = 0; i < groups * BDI_GROUP_LINES; i++) {
        uint32_t *entry = stream + bdi_entry_at(i / BDI_GROUP_LINES),
                 words[BDI_MAX_LINE_WORDS] = {0};
        if (i % BDI_GROUP_LINES == 0)
            bdi_put(entry + BDI_OFFSET_AT, 0, 8, end);
        if (i * line < n)
            memcpy(words, in + i * line, min_u64(line, n - i * line));
        uint32_t code = bdi_choose(words, size), placed = bdi_placed_code(code, (uint32_t)i);
        entry[BDI_CODES_AT + i % BDI_GROUP_LINES / BDI_CODES_PER_WORD] |= placed;
        entry[BDI_CHECKSUM_AT] += placed + bdi_pack(code, words, size, stream + end);
        end += bdi_record_words(code, size);
        for (int word = 0; word < size; word++)
            *sum += words[word];
    }
    return end;
}

static bool bdi(void) {
    size_t n = draw_count(1);
    uint32_t line = 32 << below(2), true_sum = 0, sum = 0;
    uint64_t bound = rungs_bdi_bound(n, line), words = 0;
    guarded in = draw_buffer(n, 1, 1), stream = draw_buffer(bound, 4, 4),
            out = draw_buffer(n, 1, 1);
    uint8_t *bytes = in.data;
    for (size_t at = 0, stretch = 0; at < n; at += line, stretch--) {
        if (stretch)
            memcpy(bytes + at, bytes + at - line, min_u64(line, n - at));
        else
            draw_line(bytes + at, min_u64(line, n - at)), stretch = below(50) ? 1 : 1 + below(200);
    }
    uint32_t *expected = must_calloc(bound, 4);
    uint64_t true_words = encode_plainly(bytes, n, line, expected, &true_sum);
    guarded exact = draw_buffer(true_words, 4, 4);
    memcpy(exact.data, expected, 4 * true_words);
    bool right =
        rungs_bdi_encode(bytes, n, line, stream.data, &words, draw_threads()) == RUNGS_OK &&
        words == true_words && !memcmp(stream.data, expected, 4 * words) &&
        rungs_bdi_decode(exact.data, words, out.data, n, line, draw_threads()) == RUNGS_OK &&
        !memcmp(out.data, bytes, n) &&
        rungs_bdi_sum(exact.data, words, &sum, n, line, draw_threads()) == RUNGS_OK &&
        sum == true_sum;
    free(expected);
    guarded_free(in);
    guarded_free(stream);
    guarded_free(exact);
    guarded_free(out);
    return right;
}

static uint64_t setting(const char *name, uint64_t usual) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : usual;
}

static void holds(void **state) {
    uint64_t first = setting("RUNGS_SEED", 1), cases = setting("RUNGS_CASES", 80);
    for (uint64_t seed = first; seed < first + cases; seed++) {
        seed_random(seed);
        if (!((bool (*)(void)) * state)())
            fail_msg("wrong with RUNGS_SEED=%llu", (unsigned long long)seed);
    }
}

#define PROPERTY(function)                                                                         \
    { #function, holds, NULL, NULL, (void *)(function) }

int main(void) {
    const struct CMUnitTest tests[] = {PROPERTY(scan_and_reduce), PROPERTY(compact),
                                       PROPERTY(rle_encode), PROPERTY(rle_decode), PROPERTY(bdi)};
    return run_for_isa(tests, COUNT_OF(tests));
}
