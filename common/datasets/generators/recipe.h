/* What the generators share. Each value is a function of the seed and its own index, so pieces can
 * be made in any order. */
#ifndef RUNGS_GENERATORS_RECIPE_H
#define RUNGS_GENERATORS_RECIPE_H

#include <math.h>
#include <string.h>

#include "core/portable.h"
#include "datasets/array.h"

enum { PIECE_VALUES = 4096 };

typedef struct recipe {
    uint64_t key; /* the seed, scrambled */
    double argument;
    uint64_t count;
    int channels;
    rungs_type type;
    bool is_float;
    double lo, hi;  /* of floats */
    uint64_t first; /* of integers, in two's complement */
    uint64_t width; /* of integers; 0 stands for 2^64 */
    void *table;    /* made by `prepare`, and freed afterwards */
} recipe;

/* Makes the bit patterns of values first..first+count, where `first` is a multiple of
 * PIECE_VALUES. */
typedef void fill_piece(const recipe *plan, uint64_t first, size_t count, uint64_t *bits);

fill_piece fill_uniform, fill_constant, fill_zipf, fill_keep, fill_small, fill_ramp, fill_extremes;
fill_piece fill_runs, fill_sparse, fill_image, fill_narrow, fill_pointers, fill_compressible;
fill_piece fill_deltas, fill_patterns, fill_sorted, fill_reversed, fill_and, fill_below;
void prepare_zipf(recipe *plan);
void prepare_runs(recipe *plan);
void prepare_sparse(recipe *plan);

/* The output function of SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static inline uint64_t random_at(const recipe *plan, uint64_t index) {
    return scramble(plan->key + index * 0x9e3779b97f4a7c15);
}

/* Evenly in [0, limit), where a limit of 0 stands for 2^64. */
static inline uint64_t below(uint64_t random, uint64_t limit) {
    return limit ? (uint64_t)((unsigned __int128)random * limit >> 64) : random;
}

static inline bool happens(uint64_t random, double probability) {
    return (double)(uint32_t)random < probability * 0x1p32;
}

static inline uint64_t bits_of_real(const recipe *plan, double value) {
    uint64_t wide;
    uint32_t narrow;
    memcpy(&wide, &value, sizeof wide);
    memcpy(&narrow, &(float){(float)value}, sizeof narrow);
    return plan->type == RUNGS_F32 ? narrow : wide;
}

/* The float that lies a share of the way through the range. */
static inline uint64_t real_within(const recipe *plan, double share) {
    return bits_of_real(plan, plan->lo * (1 - share) + plan->hi * share);
}

static inline uint64_t uniform_value(const recipe *plan, uint64_t random) {
    if (!plan->is_float)
        return plan->first + below(random, plan->width);
    return real_within(plan, plan->type == RUNGS_F32 ? (double)(random >> 40) * 0x1p-24
                                                     : (double)(random >> 11) * 0x1p-53);
}

/* How many distinct levels, up to `most`, the range has room for. */
static inline uint64_t level_count(const recipe *plan, uint64_t most) {
    return plan->is_float || !plan->width ? most : min_u64(most, plan->width);
}

/* Integers count up from the range's start; floats divide the range evenly. */
static inline uint64_t level_value(const recipe *plan, uint64_t level, uint64_t levels) {
    if (plan->is_float)
        return real_within(plan, (double)level / (double)levels);
    return plan->first + (level_count(plan, levels) < levels ? level % plan->width : level);
}

#endif
