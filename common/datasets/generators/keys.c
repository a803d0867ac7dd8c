/* Generators of keys that are easy or hard for a sort. */
#include "datasets/generators/recipe.h"

/* The random numbers are cut into `count` equal stretches, and each place draws from its own. */
static void fill_in_order(const recipe *plan, uint64_t first, size_t count, uint64_t *bits,
                          bool descending) {
    uint64_t stretch = UINT64_MAX / plan->count;
    /* Over a whole signed type, the upper half of the bit patterns comes first. */
    bool spans_type = plan->width << (64 - 8 * rungs_type_size(plan->type)) == 0;
    uint64_t turn = !plan->is_float && type_is_signed(plan->type) && spans_type && !plan->first
                        ? UINT64_C(1) << 63
                        : 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t place = descending ? plan->count - 1 - (first + i) : first + i;
        bits[i] =
            uniform_value(plan, (place * stretch + below(random_at(plan, place), stretch)) ^ turn);
    }
}

void fill_sorted(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    fill_in_order(plan, first, count, bits, false);
}

void fill_reversed(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    fill_in_order(plan, first, count, bits, true);
}

void fill_and(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    uint64_t words = (uint64_t)plan->argument;
    for (size_t i = 0; i < count; i++) {
        bits[i] = UINT64_MAX;
        for (uint64_t word = 0; word < words; word++)
            bits[i] &= random_at(plan, (first + i) * words + word);
    }
}

void fill_below(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    /* Past this, a whole number would wrap, or be rounded up to the limit. */
    int held_bits = plan->is_float
                        ? (plan->type == RUNGS_F32 ? 24 : 53)
                        : 8 * (int)rungs_type_size(plan->type) - type_is_signed(plan->type);
    uint64_t limit = (uint64_t)fmin(plan->argument, ldexp(1, held_bits));
    for (size_t i = 0; i < count; i++) {
        uint64_t value = below(random_at(plan, first + i), limit);
        bits[i] = plan->is_float ? bits_of_real(plan, (double)value) : value;
    }
}
