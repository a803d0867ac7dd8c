/* The library's sort. One stable partition cuts the keys into buckets that fit a core's cache, and
 * each bucket is then sorted where it lies. The buckets' limits come from a sample, and not from
 * the top digit, so they are of like size however the keys are spread. A common key gets a bucket
 * to itself, which needs no sorting. */
#include <stdatomic.h>

#include "cpu/runtime/pool.h"
#include "cpu/sort/kernel.h"

#define BYTES_PER_WORKER TUNE('w', 16 << 10)
#define SHARED_FROM TUNE('s', 128 << 10)
#define SHARED_EASY_FROM TUNE('e', 512 << 10)
#define ALONE_UP_TO TUNE('a', 4 << 20)
#define BUCKET_BYTES TUNE('b', 128 << 10)
#define BUCKETS_PER_WORKER TUNE('k', 4)
enum { SAMPLES_PER_BUCKET = 8, LEAST_CHUNK = 1 << 16, CHUNKS_PER_WORKER = 4 };

typedef struct sorting {
    const sort_job *job;
    const sort_kernel *kernel;
    int workers, chunks, bucket_count;

    void (*step)(struct sorting *self, int index, int worker);
    int steps;
    atomic_int next_step;

    bool descending;
    atomic_bool out_of_order;

    elem splitters[MOST_BUCKETS]; /* the least rank of each bucket */
    splitter_tree tree;
    uint64_t (*places)[MOST_BUCKETS]; /* for each chunk, in the job's room */
    uint8_t *buckets;                 /* for each key, after those */
    uint64_t starts[MOST_BUCKETS + 1];
} sorting;

static size_t pair_bytes(const sort_job *job) {
    return sizeof(elem) + (job->values ? sizeof(uint32_t) : 0);
}

static void claim_steps(void *context, int worker, int workers) {
    (void)workers;
    sorting *self = context;
    for (int index; (index = atomic_fetch_add(&self->next_step, 1)) < self->steps;)
        self->step(self, index, worker);
}

static void share(sorting *self, void (*step)(sorting *, int, int), int steps) {
    self->step = step;
    self->steps = steps;
    atomic_store(&self->next_step, 0);
    pool_offer(self->workers, claim_steps, self);
}

static span chunk_of(const sorting *self, int chunk) {
    return span_share(self->job->n, chunk, self->chunks);
}

static void copy_chunk(sorting *self, int chunk, int worker) {
    (void)worker;
    if (!atomic_load(&self->out_of_order) &&
        !self->kernel->copy_in_order(self->job, chunk_of(self, chunk), self->descending))
        atomic_store(&self->out_of_order, true);
}

static void classify_chunk(sorting *self, int chunk, int worker) {
    (void)worker;
    self->kernel->classify(self->job, chunk_of(self, chunk), &self->tree, self->buckets,
                           self->places[chunk]);
}

static void distribute_chunk(sorting *self, int chunk, int worker) {
    (void)worker;
    self->kernel->distribute(self->job, chunk_of(self, chunk), self->buckets, self->bucket_count,
                             self->places[chunk]);
}

/* 0 for a bucket that is in order already. */
static uint64_t keys_to_sort(const sorting *self, int bucket) {
    elem most = bucket + 1 < self->bucket_count ? self->splitters[bucket + 1] - 1 : LAST_RANK;
    return self->splitters[bucket] == most ? 0 : self->starts[bucket + 1] - self->starts[bucket];
}

/* Each worker uses the same part of the room again and again, so that it stays in the cache. */
static uint64_t keys_in_own_room(const sorting *self) {
    return self->job->n / (uint64_t)self->workers / CACHE_LINE * CACHE_LINE;
}

static void sort_bucket(const sorting *self, int bucket, int worker) {
    sort_job piece = *self->job;
    piece.n = keys_to_sort(self, bucket);
    piece.keys = piece.sorted = (elem *)piece.sorted + self->starts[bucket];
    if (piece.values)
        piece.values = piece.sorted_values += self->starts[bucket];
    piece.room =
        (char *)piece.room + (uint64_t)worker * keys_in_own_room(self) * pair_bytes(&piece);
    if (piece.n > 1)
        self->kernel->sort_piece(&piece);
}

static void sort_bucket_if_it_fits(sorting *self, int bucket, int worker) {
    if (keys_to_sort(self, bucket) <= keys_in_own_room(self))
        sort_bucket(self, bucket, worker);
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

/* A rank that is chosen twice is followed by the next rank, which leaves it alone in its bucket. */
static void choose_splitters(sorting *self, const elem *sorted_sample, int wanted, uint64_t step) {
    int count = 1;
    self->splitters[0] = 0;
    for (int i = 1; i < wanted; i++) {
        elem rank = sorted_sample[(uint64_t)i * step], last = self->splitters[count - 1];
        if (rank > last || (rank == last && last != LAST_RANK))
            self->splitters[count++] = rank + (rank == last);
    }
    int levels = self->tree.levels = bit_length((uint64_t)count - 1);
    /* The tree is filled up with copies of the last splitter, which make empty buckets. */
    for (self->bucket_count = 1 << levels; count < self->bucket_count; count++)
        self->splitters[count] = self->splitters[count - 1];
    for (int i = 1; i < count; i++)
        self->tree.nodes[(count + i) >> (__builtin_ctz((unsigned)i) + 1)] = self->splitters[i];
}

static void place_buckets(sorting *self) {
    uint64_t next[MOST_BUCKETS] = {0};
    for (int chunk = 0; chunk < self->chunks; chunk++)
        for (int bucket = 0; bucket < self->bucket_count; bucket++)
            next[bucket] += self->places[chunk][bucket];
    self->starts[self->bucket_count] = offsets_from_counts(next, self->bucket_count);
    for (int bucket = 0; bucket < self->bucket_count; bucket++)
        self->starts[bucket] = next[bucket];
    for (int chunk = 0; chunk < self->chunks; chunk++)
        for (int bucket = 0; bucket < self->bucket_count; bucket++) {
            uint64_t count = self->places[chunk][bucket];
            self->places[chunk][bucket] = next[bucket];
            next[bucket] += count;
        }
}

static void partition_and_sort(sorting *self) {
    self->places = self->job->room;
    self->buckets = (uint8_t *)(self->places + self->chunks);
    share(self, classify_chunk, self->chunks);
    place_buckets(self);
    share(self, distribute_chunk, self->chunks);
    /* With more workers, each one's room would be too small for many of the buckets. */
    self->workers = (int)min_u64((uint64_t)self->workers, MOST_BUCKETS / BUCKETS_PER_WORKER);
    share(self, sort_bucket_if_it_fits, self->bucket_count);
    for (int bucket = 0; bucket < self->bucket_count; bucket++)
        if (keys_to_sort(self, bucket) > keys_in_own_room(self))
            sort_bucket(self, bucket, 0);
}

static bool ends_descend(const sort_job *job) {
    const elem *keys = job->keys;
    return rank_of(keys[0], job->kind) > rank_of(keys[job->n - 1], job->kind);
}

static void sort_alone(const sort_job *job, const sort_kernel *kernel) {
    if (!kernel->copy_in_order(job, (span){0, job->n}, ends_descend(job)))
        kernel->sort_piece(job);
}

static void sort_by_sample(const sort_job *job, const sort_kernel *kernel, int workers) {
    uint64_t bytes = job->n * pair_bytes(job), team = (uint64_t)workers;
    sorting self = {job, kernel, workers, .descending = ends_descend(job)};
    self.chunks = (int)(team * min_u64(CHUNKS_PER_WORKER, ceil_div(job->n, team * LEAST_CHUNK)));
    uint64_t wanted =
        min_u64(MOST_BUCKETS, max_u64(team * BUCKETS_PER_WORKER, bytes / BUCKET_BYTES));
    uint64_t step = SAMPLES_PER_BUCKET * (uint64_t)(self.chunks / workers), count = wanted * step;

    elem *sample = job->sorted;
    draw_sample(job, sample, count);
    bool is_small = bytes < SHARED_EASY_FROM;
    if (is_monotone(sample, count, self.descending)) {
        self.workers = is_small ? 1 : workers;
        share(&self, copy_chunk, self.chunks);
        if (!atomic_load(&self.out_of_order))
            return;
        self.workers = workers;
        draw_sample(job, sample, count);
    }
    kernel->sort_piece(&(sort_job){sample, sample, .n = count, .room = job->room});
    choose_splitters(&self, sample, (int)wanted, step);

    /* Keys that are mostly repeats take one thread little longer than copying them. */
    uint64_t repeats = 0;
    for (uint64_t i = 1; i < count; i++)
        repeats += sample[i] == sample[i - 1];
    if (is_small && !job->values && repeats > count - count / 8)
        kernel->sort_piece(job);
    else
        partition_and_sort(&self);
}

#define BEST_KERNEL(name) ISA_BEST(name)

void TYPED(sort_in_buckets)(const sort_job *job, int threads) {
    const sort_kernel *kernel = BEST_KERNEL(TYPED(sort_kernel));
    uint64_t bytes = job->n * pair_bytes(job);
    int workers = bytes < SHARED_FROM ? 1 : pool_threads_for(threads, bytes, BYTES_PER_WORKER);
    if (workers == 1 && bytes <= ALONE_UP_TO)
        sort_alone(job, kernel);
    else
        sort_by_sample(job, kernel, workers);
}
