/* How the library sorts. A short input is sorted at once, on one thread. A long one is cut into
 * buckets for the cores' caches. Their limits come from a sample, and not from the top digit, so
 * the buckets are of like size however the keys are spread. */
#include "cpu/sort/buckets.h"
#include "cpu/sort/digits.h"
#include "cpu/sort/steps.h"

enum { BYTES_PER_WORKER = 16 << 10, BUCKET_BYTES = 128 << 10, BUCKETS_FOR_REPEATS = 32 };
_Static_assert((MOST_BUCKETS + 2) * sizeof(uint32_t) * BYTES_PER_TABLE_BYTE <= BYTES_PER_WORKER,
               "a row of the table of blocks.h must fit the shortest block's share of the room");
/* Waking the pool pays from this much work: the bytes, times the trips that they take. */
enum { SHARED_WORK = 320 << 10, TRIPS_TO_COPY = 2, TRIPS_TO_SORT = 12 };
/* Past these sizes, even one thread gains by buckets. */
enum { MOST_WHOLE_KEY_BYTES = 8 << 20, MOST_WHOLE_PAIR_BYTES = 1 << 20 };
/* For each bucket. */
enum { FEWEST_SAMPLES = 8, MOST_SAMPLES = 32, KEYS_PER_SAMPLE = 1024 };

static bool ends_descend(const sort_job *job) {
    const elem *keys = job->keys;
    return rank_of(keys[0], job->kind) > rank_of(keys[job->n - 1], job->kind);
}

typedef struct guess {
    const sort_job *job;
    const sort_kernel *kernel;
    int chunks;
    bool descending;
    atomic_bool is_wrong;
} guess;

static void copy_chunk(void *context, int chunk, int worker) {
    (void)worker;
    guess *self = context;
    span part = span_share(self->job->n, chunk, self->chunks);
    if (!atomic_load(&self->is_wrong) &&
        !self->kernel->copy_in_order(self->job, part, self->descending))
        atomic_store(&self->is_wrong, true);
}

static bool copy_if_in_order(const sort_job *job, const sort_kernel *kernel, int workers) {
    guess self = {job, kernel, 2 * workers, ends_descend(job)};
    share_steps(workers, copy_chunk, &self, self.chunks);
    return !atomic_load(&self.is_wrong);
}

/* The ranks of one key from each of `count` equal stretches, at places that follow no period. */
static void draw_sample(const sort_job *job, elem *sample, uint64_t count) {
    uint64_t stretch = job->n / count, random = 0;
    for (uint64_t i = 0; i < count; i++) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        uint64_t within = (uint64_t)((unsigned __int128)random * stretch >> 64);
        sample[i] = rank_of(((const elem *)job->keys)[i * stretch + within], job->kind);
    }
}

static bool is_monotone(const elem *ranks, uint64_t count, bool descending) {
    for (uint64_t i = 1; i < count; i++)
        if (descending ? ranks[i - 1] < ranks[i] : ranks[i - 1] > ranks[i])
            return false;
    return true;
}

enum { GLANCED = 64 };

typedef struct glance {
    uint64_t distinct;
    elem differing_bits;
} glance;

static glance glance_at(const sort_job *job, const sort_kernel *kernel) {
    elem sample[GLANCED], room[GLANCED];
    draw_sample(job, sample, GLANCED);
    kernel->sort_piece(&(sort_job){sample, sample, .n = GLANCED, .room = room});
    glance seen = {1, 0};
    for (int i = 1; i < GLANCED; i++) {
        seen.distinct += sample[i] != sample[i - 1];
        seen.differing_bits |= sample[i] ^ sample[0];
    }
    return seen;
}

/* Keys of few values take a trip for each bit that tells them apart. */
static uint64_t trips_expected(const sort_job *job, const sort_kernel *kernel) {
    if (job->values || !kernel->sort_in_blocks)
        return TRIPS_TO_SORT;
    uint64_t changes = glance_at(job, kernel).distinct - 1;
    return changes > GLANCED * 3 / 4 ? TRIPS_TO_SORT
                                     : TRIPS_TO_COPY + (uint64_t)bit_length(changes);
}

/* Positions make all pairs differ, so the quicksort gains nothing from equal keys. Buckets do: a
 * common key gets one of its own. Keys within one digit are quicker still by digits. */
static bool repeats_pay(const sort_job *job, const sort_kernel *kernel) {
    enum { FEWEST_PAIRS = 1024, ONE_DIGIT = 1 << WIDEST_DIGIT };
    if (!job->values || job->n < FEWEST_PAIRS)
        return false;
    glance seen = glance_at(job, kernel);
    elem lowest_bit = seen.differing_bits & -seen.differing_bits;
    return seen.distinct <= GLANCED / 4 && seen.differing_bits / ONE_DIGIT >= lowest_bit;
}

static void sort_by_sample(const sort_job *job, const sort_kernel *kernel, int workers,
                           uint64_t fewest_buckets, bool may_be_in_order) {
    uint64_t wanted = max_u64(fewest_buckets, job->n * pair_bytes(job) / BUCKET_BYTES);
    wanted = min_u64(wanted, MOST_BUCKETS);
    uint64_t step =
        max_u64(FEWEST_SAMPLES, min_u64(MOST_SAMPLES, job->n / wanted / KEYS_PER_SAMPLE));
    uint64_t count = wanted * step;

    /* A failed copy does not reach the sample, which then borrows the output for its room. */
    elem *sample = job->room;
    draw_sample(job, sample, count);
    if (may_be_in_order && is_monotone(sample, count, ends_descend(job)) &&
        copy_if_in_order(job, kernel, workers))
        return;
    kernel->sort_piece(&(sort_job){sample, sample, .n = count, .room = job->sorted});
    splitters limits;
    choose_splitters(&limits, sample, (int)wanted, step);
    if (job->values || !kernel->sort_in_blocks)
        TYPED(sort_in_buckets)(job, kernel, &limits, workers);
    else
        kernel->sort_in_blocks(job, &limits, workers);
}

#define BEST_KERNEL(name) ISA_BEST(name)

void TYPED(sort_by_plan)(const sort_job *job, int threads) {
    const sort_kernel *kernel = BEST_KERNEL(TYPED(sort_kernel));
    uint64_t bytes = job->n * pair_bytes(job);
    int workers = bytes < ALONE_BYTES ? 1 : pool_threads_for(threads, bytes, BYTES_PER_WORKER);
    bool is_alone =
        workers == 1 && bytes <= (job->values ? MOST_WHOLE_PAIR_BYTES : MOST_WHOLE_KEY_BYTES);
    bool is_short = is_alone || bytes * TRIPS_TO_COPY < SHARED_WORK;
    if (is_short && kernel->copy_in_order(job, (span){0, job->n}, ends_descend(job)))
        return;
    if (!is_alone && (!is_short || bytes * trips_expected(job, kernel) >= SHARED_WORK))
        sort_by_sample(job, kernel, workers, (uint64_t)workers * BUCKETS_PER_WORKER, !is_short);
    else if (repeats_pay(job, kernel))
        sort_by_sample(job, kernel, 1, BUCKETS_FOR_REPEATS, false);
    else
        kernel->sort_piece(job);
}
