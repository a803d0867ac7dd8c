#include "suites/segments/segments.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/pieces.h"
#include "rungs_problem.h"

typedef enum shape { EVEN, GEOMETRIC, SKEWED, FROM_FILE } shape;
static const char *const SHAPE_NAMES[] = {"even", "geometric", "skewed"};

/* A mean below 1 leaves most segments empty. */
static const double LEAST_MEAN = 0.001, GREATEST_MEAN = 0x1p48;

static shape shape_of(const char *text) {
    size_t length = strcspn(text, ":");
    shape found = EVEN;
    while (found < FROM_FILE &&
           (strlen(SHAPE_NAMES[found]) != length || strncmp(text, SHAPE_NAMES[found], length) != 0))
        found++;
    return found;
}

static uint64_t count_for(uint64_t n, double mean) {
    return (uint64_t)fmin(ceil((double)n / mean), 0x1p60);
}

/* ---- A file. ---- */

static const rungs_array *file_of(const rungs_case *job) {
    return rungs_file_parameter(job, "segments",
                                RUNGS_TYPE_BIT(RUNGS_U32) | RUNGS_TYPE_BIT(RUNGS_U64));
}

static bool check_offsets(const rungs_case *job, const char *path, const rungs_array *file) {
    if (!file->count)
        return rungs_refuse("--segments %s: it is empty, and offsets must start at 0", path);
    uint64_t last = offset_at(file->type, file->values, 0);
    if (last)
        return rungs_refuse("--segments %s: the first offset is %" PRIu64 ", and must be 0", path,
                            last);
    for (uint64_t i = 1; i < file->count; i++) {
        uint64_t next = offset_at(file->type, file->values, i);
        if (next < last)
            return rungs_refuse("--segments %s: the offsets fall, from %" PRIu64 " to %" PRIu64
                                " at value number %" PRIu64,
                                path, last, next, i + 1);
        last = next;
    }
    return last == job->n ||
           rungs_refuse("--segments %s: the offsets end at %" PRIu64 ", %s the %" PRIu64
                        " elements; the last must equal their number%s",
                        path, last, last > job->n ? "past" : "short of", job->n,
                        job->file ? "" : ", which --size sets");
}

static bool settle_file(rungs_case *job, uint64_t *count) {
    const char *path = rungs_parameter_text(job, "segments");
    const rungs_array *file = file_of(job);
    if (!file && !strpbrk(path, "./") && strchr(path, ':'))
        return rungs_refuse("--segments %s: write even:L, geometric:L, skewed:L or a file's name",
                            path);
    if (!file || !check_offsets(job, path, file))
        return false;
    *count = file->count - 1;
    return true;
}

bool settle_segments(rungs_case *job, uint64_t *count) {
    char typed[sizeof job->parameters[0]];
    snprintf(typed, sizeof typed, "%s", rungs_parameter_text(job, "segments"));
    shape kind = shape_of(typed);
    if (kind == FROM_FILE)
        return settle_file(job, count);

    /* The parameter is L alone for a moment, so that L is read as any other number is. */
    const char *colon = strchr(typed, ':');
    double mean;
    rungs_set_parameter(job, "segments", "%s", colon ? colon + 1 : "");
    if (!rungs_real_parameter(job, "segments", LEAST_MEAN, GREATEST_MEAN, &mean))
        return rungs_refuse("--segments %s: write %s:L, with a mean length L from 0.001 to 2^48",
                            typed, SHAPE_NAMES[kind]);
    rungs_set_parameter(job, "segments", "%s:%.15g", SHAPE_NAMES[kind], mean);
    *count =
        count_for(job->n, strtod(strchr(rungs_parameter_text(job, "segments"), ':') + 1, NULL));
    return true;
}

/* ---- Random lengths. ----
 * Each segment draws a weight. Those that are not meant to be empty get one element, if there are
 * enough, and the other elements are shared out by weight. So the count is known beforehand, the
 * offsets end at n, and pieces can be made side by side. */

enum { BATCH = 1024 };

typedef struct drawing {
    shape kind;
    uint64_t seed;
    double per_log; /* turns the log of a uniform number into a geometric one */
    uint64_t shortest;
    double elements_by_weight;
    uint64_t spare; /* the elements that go by weight */
} drawing;

typedef struct tally {
    uint64_t filled, weight;
} tally;

static void add_segment(const drawing *plan, uint64_t random, tally *so_far) {
    double uniform = (double)((random >> 24) + 1) * 0x1p-40;
    if (plan->kind == GEOMETRIC) {
        so_far->filled++;
        so_far->weight += (uint64_t)(log(uniform) * plan->per_log);
    } else if ((random & 0xffffff) % 5) {
        /* Pareto's law with index 4/3, which has a mean and no variance. */
        double root = sqrt(uniform);
        so_far->filled++;
        so_far->weight += (uint64_t)(1024 / (root * sqrt(root)) - 1023);
    }
}

static void put_offset(rungs_type type, void *offsets, uint64_t index, uint64_t value) {
    if (type == RUNGS_U64)
        ((uint64_t *)offsets)[index] = value;
    else
        ((uint32_t *)offsets)[index] = (uint32_t)value;
}

/* With null offsets, it only adds up. */
static tally draw_stretch(const drawing *plan, uint64_t first, uint64_t end, tally so_far,
                          rungs_type type, void *offsets) {
    uint64_t randoms[BATCH];
    for (uint64_t s = first; s < end; s++) {
        if (s == first || s % BATCH == 0)
            rungs_generate("uniform", plan->seed + (s - s % BATCH) * 0x9e3779b97f4a7c15,
                           &(rungs_samples){RUNGS_U64}, randoms, BATCH);
        uint64_t by_weight = (uint64_t)((double)so_far.weight * plan->elements_by_weight);
        if (offsets)
            put_offset(type, offsets, s,
                       so_far.filled * plan->shortest + min_u64(by_weight, plan->spare));
        add_segment(plan, randoms[s % BATCH], &so_far);
    }
    return so_far;
}

static void draw_offsets(const rungs_case *job, shape kind, double mean, rungs_type type,
                         void *offsets) {
    uint64_t count = count_for(job->n, mean);
    double beyond_shortest = mean >= 1 ? mean - 1 : mean;
    drawing plan = {kind, ~job->seed - 1,
                    beyond_shortest > 0 ? -1 / log1p(1 / beyond_shortest) : 0};
    tally before[MOST_PIECES + 1] = {0};
    int pieces = pieces_of(count);
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        before[p + 1] = draw_stretch(&plan, piece_start(count, p), piece_start(count, p + 1),
                                     (tally){0}, type, NULL);
    for (tally *sum = before + 1; sum <= before + pieces; sum++)
        *sum = (tally){sum[-1].filled + sum->filled, sum[-1].weight + sum->weight};
    tally all = before[pieces];
    plan.shortest = all.filled <= job->n;
    plan.spare = job->n - all.filled * plan.shortest;
    plan.elements_by_weight = all.weight ? (double)plan.spare / (double)all.weight : 0;
#pragma omp parallel for if (pieces > 1)
    for (int p = 0; p < pieces; p++)
        draw_stretch(&plan, piece_start(count, p), piece_start(count, p + 1), before[p], type,
                     offsets);
}

void make_offsets(const rungs_case *job, rungs_type type, void *offsets) {
    const char *text = rungs_parameter_text(job, "segments");
    shape kind = shape_of(text);
    if (kind == FROM_FILE) {
        const rungs_array *file = file_of(job);
        for (uint64_t s = 0; s < file->count; s++)
            put_offset(type, offsets, s, offset_at(file->type, file->values, s));
        return;
    }
    double mean = strtod(strchr(text, ':') + 1, NULL);
    uint64_t count = count_for(job->n, mean);
    if (kind == EVEN) {
#pragma omp parallel for if (pieces_of(count) > 1)
        for (uint64_t s = 0; s < count; s++)
            put_offset(type, offsets, s, min_u64(job->n, (uint64_t)((double)s * mean)));
    } else {
        draw_offsets(job, kind, mean, type, offsets);
    }
    put_offset(type, offsets, count, job->n);
}
