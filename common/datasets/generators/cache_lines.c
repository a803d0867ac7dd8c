/* Generators of memory as a cache would see it. They make 64-bit words, whose little-endian bytes
 * any integer type then views. */
#include "datasets/generators/recipe.h"

enum { WORDS_PER_LINE = 8, POINTER_REACH = 1 << 14 };

static uint64_t line_random(const recipe *plan, uint64_t word) {
    return random_at(plan, ~(word / WORDS_PER_LINE));
}

static uint64_t two_narrow_values(uint64_t random) {
    uint32_t low = (uint32_t)(random & 0xff) - 128, high = (uint32_t)(random >> 56) - 128;
    return (uint64_t)high << 32 | low;
}

void fill_narrow(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t i = 0; i < count; i++)
        bits[i] = two_narrow_values(random_at(plan, first + i));
}

void fill_pointers(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t i = 0; i < count; i++) {
        uint64_t base = UINT64_C(1) << 46 | line_random(plan, first + i) >> 18;
        uint64_t random = random_at(plan, first + i);
        bits[i] = random % 4 ? base + below(random, 2 * POINTER_REACH) - POINTER_REACH : 0;
    }
}

void fill_compressible(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t i = 0; i < count; i++) {
        uint64_t random = random_at(plan, first + i);
        bool narrow = happens(line_random(plan, first + i), plan->argument / 100);
        bits[i] = narrow ? two_narrow_values(random) : random;
    }
}
