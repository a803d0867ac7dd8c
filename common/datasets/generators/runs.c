/* Generators of runs of equal values. */
#include "datasets/generators/recipe.h"

#include "support/alloc.h"

enum { LEVELS = 256, STRAYS = 1024 };

/* How far the level moves at this index: 0 inside a run, and never a whole turn. */
static uint64_t step_at(const recipe *plan, uint64_t index, uint64_t levels, double chance) {
    uint64_t random = random_at(plan, index);
    return levels > 1 && happens(random, chance) ? 1 + below(random, levels - 1) : 0;
}

/* The level at which each piece starts: a scan of the steps. */
void prepare_runs(recipe *plan) {
    uint64_t pieces = plan->count / PIECE_VALUES, levels = level_count(plan, LEVELS);
    uint8_t *starts = plan->table = must_calloc(pieces + 1, 1);
    double chance = 1 / plan->argument;
#pragma omp parallel for if (pieces > 64)
    for (uint64_t piece = 0; piece < pieces; piece++) {
        uint64_t moved = 0;
        for (uint64_t i = 0; i < PIECE_VALUES; i++)
            moved += step_at(plan, piece * PIECE_VALUES + i, levels, chance);
        starts[piece + 1] = (uint8_t)(moved % levels);
    }
    starts[0] = (uint8_t)below(plan->key, levels);
    for (uint64_t piece = 0; piece < pieces; piece++)
        starts[piece + 1] = (uint8_t)((starts[piece] + starts[piece + 1]) % levels);
}

void fill_runs(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    uint64_t levels = level_count(plan, LEVELS);
    uint64_t level = ((const uint8_t *)plan->table)[first / PIECE_VALUES];
    double chance = 1 / plan->argument;
    for (size_t i = 0; i < count; i++) {
        level += step_at(plan, first + i, levels, chance);
        level -= level >= levels ? levels : 0;
        bits[i] = level_value(plan, level, levels);
    }
}

void prepare_sparse(recipe *plan) {
    uint64_t *places = plan->table = must_calloc(STRAYS, sizeof *places);
    for (uint64_t stray = 0; stray < STRAYS; stray++)
        places[stray] = below(random_at(plan, stray), plan->count);
}

void fill_sparse(const recipe *plan, uint64_t first, size_t count, uint64_t *bits) {
    const uint64_t *places = plan->table;
    uint64_t background = level_value(plan, 0, LEVELS);
    for (size_t i = 0; i < count; i++)
        bits[i] = background;
    for (uint64_t stray = 0; stray < STRAYS; stray++)
        if (places[stray] - first < count) {
            uint64_t level = 1 + below(random_at(plan, STRAYS + stray), LEVELS - 1);
            bits[places[stray] - first] = level_value(plan, level, LEVELS);
        }
}
