/* Generators whose values do not depend on their neighbours. */
#include "datasets/generators/recipe.h"

#include "support/alloc.h"

void fill_uniform(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t i = 0; i < count; i++)
        bits[i] = uniform_value(plan, random_at(plan, first + i));
}

void fill_constant(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    (void)first;
    uint64_t value = plan->is_float ? real_within(plan, 0.1) : level_value(plan, 42, 256);
    for (size_t i = 0; i < count; i++)
        bits[i] = value;
}

void fill_keep(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t i = 0; i < count; i++) {
        uint64_t random = random_at(plan, first + i);
        uint64_t value = uniform_value(plan, scramble(random));
        if (!value)
            value = plan->is_float ? real_within(plan, 0.5) : 1;
        bits[i] = value * happens(random, plan->argument / 100);
    }
}

void fill_small(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 1 + below(random_at(plan, first + i), 3);
        bits[i] = plan->is_float ? bits_of_real(plan, (double)value) : value;
    }
}

void fill_ramp(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    for (size_t i = 0; i < count; i++)
        bits[i] = min_u64(first + i, (uint64_t)plan->argument);
}

void fill_extremes(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    static const double reals[8] = {0.0, -0.0, NAN, INFINITY, -INFINITY, 0x1p-149, 1, -1};
    uint64_t top_bit = UINT64_C(1) << (8 * rungs_type_size(plan->type) - 1);
    uint64_t integers[8] = {0, 0, 1, top_bit >> 7, top_bit - 1, top_bit, top_bit + 1, UINT64_MAX};
    for (size_t i = 0; i < count; i++) {
        uint64_t choice = below(random_at(plan, first + i), 8);
        bits[i] = plan->is_float ? bits_of_real(plan, reals[choice]) : integers[choice];
    }
}

enum { ZIPF_MOST_LEVELS = 65536, ZIPF_GUIDE_BITS = 16 };

/* Whole-number weights keep the table the same on every machine. */
typedef struct zipf_table {
    uint64_t total;
    uint64_t cumulative[ZIPF_MOST_LEVELS];
    uint16_t guide[1 << ZIPF_GUIDE_BITS]; /* where to start looking, by a draw's top bits */
} zipf_table;

static uint64_t zipf_level(const zipf_table *table, uint64_t level, uint64_t random) {
    uint64_t draw = below(random, table->total);
    while (table->cumulative[level] <= draw)
        level++;
    return level;
}

void prepare_zipf(recipe *plan) {
    zipf_table *table = plan->table = must_calloc(1, sizeof *table);
    for (uint64_t k = 0; k < level_count(plan, ZIPF_MOST_LEVELS); k++)
        table->cumulative[k] = table->total += (UINT64_C(1) << 48) / (k + 1);
    for (uint64_t top = 1; top < COUNT_OF(table->guide); top++)
        table->guide[top] =
            (uint16_t)zipf_level(table, table->guide[top - 1], top << (64 - ZIPF_GUIDE_BITS));
}

void fill_zipf(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    const zipf_table *table = plan->table;
    uint64_t levels = level_count(plan, ZIPF_MOST_LEVELS);
    for (size_t i = 0; i < count; i++) {
        uint64_t random = random_at(plan, first + i);
        uint64_t start = table->guide[random >> (64 - ZIPF_GUIDE_BITS)];
        bits[i] = level_value(plan, zipf_level(table, start, random), levels);
    }
}
