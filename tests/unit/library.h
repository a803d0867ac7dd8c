/* What the tests of the CPU library share. Each runs once for every value of RUNGS_ISA. */
#ifndef RUNGS_TESTS_LIBRARY_H
#define RUNGS_TESTS_LIBRARY_H

#include "tests/unit/unit.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "cpu/runtime/isa.h"
#include "cpu/runtime/tuning.h"
#include "rungs.h"
#include "support/alloc.h"

enum { JUNK = 0xa5, GUARD_BYTES = 256 };

/* One call's size, threads, and distance in elements from the start of a cache line. */
typedef struct trial {
    size_t bytes;
    int threads;
    size_t offset;
} trial;

/* Around a vector, a line, a chunk, the step to threads and the step to streaming stores. */
static const trial trials[] = {
    {0, 0, 0},
    {8, 1, 0},
    {56, 3, 1},
    {64, 1, 0},
    {72, 2, 3},
    {136, 256, 1},
    {1096, 1, 7},
    {16376, 2, 0},
    {16384, 1, 5},
    {16392, 0, 1},
    {100003, 4, 2},
    {2 * BYTES_PER_THREAD, 2, 0},
    {2 * BYTES_PER_THREAD + 8, 1, 1},
    {7 * BYTES_PER_THREAD - 24, 7, 1},
    {STREAMING_BYTES, 3, 0},
    {STREAMING_BYTES + 4168, 1, 3},
    {STREAMING_BYTES + 70008, 256, 1},
};

#define FOR_EACH_TRIAL(name)                                                                       \
    for (const trial *(name) = trials; (name) < trials + COUNT_OF(trials); (name)++)

static uint64_t random_state = 0x243f6a8885a308d3;

static inline uint64_t next_random(void) {
    random_state ^= random_state << 13;
    random_state ^= random_state >> 7;
    random_state ^= random_state << 17;
    return random_state;
}

static inline void seed_random(uint64_t seed) {
    random_state = (2 * seed + 1) * 0x9e3779b97f4a7c15;
}

/* Junk, with guard bytes before it and, unless a sanitizer watches the end, after it. */
typedef struct guarded {
    void *data;
    uint8_t *block;
    size_t bytes, block_bytes;
} guarded;

static inline guarded guarded_new(size_t count, size_t size, size_t offset) {
#ifdef __SANITIZE_ADDRESS__
    size_t after = 0;
#else
    size_t after = GUARD_BYTES;
#endif
    size_t before = GUARD_BYTES + offset * size, block_bytes = before + count * size + after;
    void *block = NULL;
    if (posix_memalign(&block, GUARD_BYTES, block_bytes) != 0)
        abort();
    memset(block, JUNK, block_bytes);
    return (guarded){(uint8_t *)block + before, block, count * size, block_bytes};
}

static inline void guarded_free(guarded buffer) {
    uint8_t *data = buffer.data;
    for (const uint8_t *byte = buffer.block; byte < data; byte++)
        assert_int_equal(*byte, JUNK);
    for (const uint8_t *byte = data + buffer.bytes; byte < buffer.block + buffer.block_bytes;
         byte++)
        assert_int_equal(*byte, JUNK);
    free(buffer.block);
}

/* Gigabytes of zeros, which take memory only where they are written. */
static inline void *map_zeros(size_t bytes) {
    void *zeros = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (zeros == MAP_FAILED)
        skip();
    madvise(zeros, bytes, MADV_HUGEPAGE);
    return zeros;
}

/* Skips where the CPU has less than RUNGS_ISA names. Having more means that the cap failed. */
static inline int run_for_isa(const struct CMUnitTest *tests, size_t count) {
    const char *wanted = getenv("RUNGS_ISA");
    for (cpu_isa isa = CPU_ISA_PLAIN; wanted && isa <= CPU_ISA_AVX512; isa++)
        if (strcmp(wanted, cpu_isa_name(isa)) == 0 && isa != cpu_best_isa())
            return isa > cpu_best_isa() ? 77 : 1;
    return _cmocka_run_group_tests(cpu_isa_name(cpu_best_isa()), tests, count, NULL, NULL);
}

#endif
