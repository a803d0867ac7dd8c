#include "datasets/generate.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "datasets/generators/recipe.h"
#include "support/alloc.h"

typedef struct generator {
    generator_info info;
    fill_piece *fill;
    void (*prepare)(recipe *plan);
    double least, most;        /* of the argument */
    double float_lo, float_hi; /* where its floats are not within [0, 1) */
    bool takes_whole_number;
    bool integers_only;
    bool makes_words; /* 64-bit words, to be viewed as the type */
} generator;

static const generator GENERATORS[] = {
    {{"uniform", NULL, "integers over the whole type, floats in [0, 1), or a histogram's range"},
     fill_uniform},
    {{"constant", NULL, "one non-zero value"}, fill_constant},
    {{"zipf", NULL, "value k with probability proportional to 1/(k+1)"}, fill_zipf, prepare_zipf},
    {{"keep", "P", "each element non-zero with probability P%", "0..100"}, fill_keep, .most = 100},
    {{"runs", "L", "runs of geometric length with mean L, neighbours differing", "1..16384"},
     fill_runs,
     prepare_runs,
     .least = 1,
     .most = 0x1p32},
    {{"sparse", NULL, "long runs, broken by 1,024 stray values"}, fill_sparse, prepare_sparse},
    {{"image", NULL, "a Mandelbrot picture with flat and busy regions; RGB with --channels 3"},
     fill_image},
    {{"narrow", NULL, "32-bit values that fit a signed byte"},
     fill_narrow,
     .integers_only = true,
     .makes_words = true},
    {{"pointers", NULL, "64-bit values near a base for each cache line, a quarter of them zero"},
     fill_pointers,
     .integers_only = true,
     .makes_words = true},
    {{"compressible", "P", "P% of cache lines narrow, the rest random", "0..100"},
     fill_compressible,
     .most = 100,
     .integers_only = true,
     .makes_words = true},
    {{"deltas", NULL, "cache lines of every BDI encoding, with deltas at and just past its limits"},
     fill_deltas,
     .integers_only = true,
     .makes_words = true},
    {{"patterns", NULL, "cache lines of every FPC and C-Pack pattern, at and just past its limits",
      .surveyed_if_named = true},
     fill_patterns,
     .integers_only = true,
     .makes_words = true},
    {{"small", NULL, "1, 2 or 3, which floats sum exactly in any order"},
     fill_small,
     .float_hi = 4},
    {{"ramp", "K", "0, 1, 2, ... up to K, then K again and again", "1..2^30"},
     fill_ramp,
     .most = 0x1p53,
     .integers_only = true},
    {{"extremes", NULL, "the type's limits; for floats NaN, infinities, -0 and a denormal"},
     fill_extremes,
     .float_lo = -1,
     .float_hi = 2},
    {{"sorted", NULL, "uniform values in ascending order", .surveyed_if_named = true}, fill_sorted},
    {{"reversed", NULL, "uniform values in descending order", .surveyed_if_named = true},
     fill_reversed},
    {{"and", "K",
      "K random words ANDed, so that few bits are set; floats take the bits as they are",
      .surveyed_if_named = true},
     fill_and,
     .least = 1,
     .most = 64,
     .float_lo = -INFINITY,
     .float_hi = INFINITY,
     .takes_whole_number = true},
    {{"below", "V", "whole numbers from 0 to V - 1, each as likely", .surveyed_if_named = true},
     fill_below,
     .least = 1,
     .most = 0x1p63,
     .takes_whole_number = true},
};

const generator_info *generator_at(size_t index) {
    return index < COUNT_OF(GENERATORS) ? &GENERATORS[index].info : NULL;
}

short_text generator_usage(const generator_info *info) {
    short_text out;
    snprintf(out.chars, sizeof out.chars, info->argument ? "%s:%s" : "%s", info->name,
             info->argument);
    return out;
}

static const generator *find_generator(const char *data) {
    size_t length = strcspn(data, ":");
    for (size_t i = 0; i < COUNT_OF(GENERATORS); i++)
        if (strlen(GENERATORS[i].info.name) == length &&
            strncmp(GENERATORS[i].info.name, data, length) == 0)
            return &GENERATORS[i];
    return NULL;
}

bool names_generator(const char *data) {
    return find_generator(data) != NULL;
}

/* NaN where there is none. */
static double argument_of(const char *data) {
    const char *colon = strchr(data, ':');
    double real;
    uint64_t count;
    failure unused;
    if (colon && parse_real(colon + 1, &real))
        return real;
    return colon && parse_count(colon + 1, &count, &unused) ? (double)count : NAN;
}

bool generator_is_usable(const char *data, rungs_type type, failure *why) {
    const generator *chosen = find_generator(data);
    const generator_info *info = &chosen->info;
    double argument = argument_of(data);
    if (!info->argument && strchr(data, ':'))
        return fail(why, "--data %s: %s takes no argument", data, info->name);
    if (info->argument && !(argument >= chosen->least && argument <= chosen->most))
        return fail(why, "--data %s: write %s:%s, with %s from %.0f to %.0f", data, info->name,
                    info->argument, info->argument, chosen->least, chosen->most);
    if (chosen->takes_whole_number && argument != floor(argument))
        return fail(why, "--data %s: %s must be a whole number", data, info->argument);
    if (chosen->integers_only && rungs_type_is_float(type))
        return fail(why, "--data %s makes integers, not %s", data, rungs_type_name(type));
    return true;
}

static void integer_range(rungs_type type, double *lo, double *hi) {
    double values = ldexp(1, 8 * (int)rungs_type_size(type));
    *lo = type_is_signed(type) ? -values / 2 : 0;
    *hi = *lo + values;
}

void rungs_generated_range(const char *data, rungs_type type, double *lo, double *hi) {
    const generator *chosen = find_generator(data);
    double largest = type == RUNGS_F32 ? 0x1p128 : DBL_MAX;
    *lo = fmax(chosen->float_lo, -largest);
    *hi = chosen->float_hi > 0 ? fmin(chosen->float_hi, largest) : 1;
    if (chosen->fill == fill_below)
        *hi = argument_of(data);
    if (!rungs_type_is_float(type))
        integer_range(type, lo, hi);
}

/* A range is cut to what the type can hold, and ignored if that leaves nothing. */
static void set_range(recipe *plan, const rungs_samples *shape) {
    double largest = shape->type == RUNGS_F32 ? FLT_MAX : DBL_MAX;
    double lo = -largest, hi = largest;
    if (!plan->is_float)
        integer_range(shape->type, &lo, &hi);
    lo = fmax(lo, shape->lo);
    hi = fmin(hi, shape->hi);
    bool ranged = shape->has_range && lo < hi;
    size_t bits = 8 * rungs_type_size(shape->type);
    plan->lo = ranged ? lo : 0;
    plan->hi = ranged ? hi : 1;
    plan->width = bits < 64 ? UINT64_C(1) << bits : 0;
    if (ranged && !plan->is_float) {
        plan->first = (uint64_t)(int64_t)lo;
        plan->width = (uint64_t)(hi - lo);
    }
}

static void store(void *values, size_t size, const uint64_t *bits, size_t count) {
    if (size == 1)
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)values)[i] = (uint8_t)bits[i];
    else if (size == 2)
        for (size_t i = 0; i < count; i++)
            ((uint16_t *)values)[i] = (uint16_t)bits[i];
    else
        for (size_t i = 0; i < count; i++)
            memcpy((char *)values + 4 * i, &(uint32_t){(uint32_t)bits[i]}, 4);
}

void rungs_generate(const char *data, uint64_t seed, const rungs_samples *shape, void *values,
                    uint64_t count) {
    const generator *chosen = find_generator(data);
    uint64_t bytes = count * rungs_type_size(shape->type);
    size_t size = chosen->makes_words ? 8 : rungs_type_size(shape->type);
    recipe plan = {scramble(seed + 1),    argument_of(data),
                   ceil_div(bytes, size), shape->channels > 1 ? shape->channels : 1,
                   shape->type,           rungs_type_is_float(shape->type)};
    set_range(&plan, shape);
    if (chosen->prepare)
        chosen->prepare(&plan);

#pragma omp parallel for schedule(dynamic, 512) if (plan.count > 1 << 21)
    for (uint64_t first = 0; first < plan.count; first += PIECE_VALUES) {
        uint64_t bits[PIECE_VALUES];
        size_t length = min_u64(PIECE_VALUES, plan.count - first);
        chosen->fill(&plan, first, length, bits);
        char *piece = (char *)values + first * size;
        if (size == 8)
            memcpy(piece, bits, min_u64(8 * length, bytes - first * size));
        else
            store(piece, size, bits, length);
    }
    free(plan.table);
}
