/* The sort of a long input that has values, or of any without vector instructions. One stable
 * partition moves the pairs to their buckets in the output, and each bucket is then sorted where it
 * lies. */
#include "cpu/sort/buckets.h"

#include "cpu/sort/steps.h"

enum { LEAST_CHUNK = 1 << 16, CHUNKS_PER_WORKER = 4 };

typedef struct partition {
    const sort_job *job;
    const sort_kernel *kernel;
    const splitters *limits;
    int chunks;
    splitter_tree tree;
    uint64_t (*places)[MOST_BUCKETS]; /* for each chunk, in the job's room */
    uint8_t *buckets;                 /* for each key, after those */
    uint64_t starts[MOST_BUCKETS + 1];
    /* Each worker sorts in the same part of the room again and again, so that it stays cached. */
    uint64_t keys_in_own_room;
} partition;

static void classify_chunk(void *context, int chunk, int worker) {
    (void)worker;
    const partition *self = context;
    self->kernel->classify(self->job, span_share(self->job->n, chunk, self->chunks), &self->tree,
                           self->buckets, self->places[chunk]);
}

static void place_buckets(partition *self) {
    int buckets = self->limits->count;
    uint64_t next[MOST_BUCKETS] = {0};
    for (int chunk = 0; chunk < self->chunks; chunk++)
        for (int bucket = 0; bucket < buckets; bucket++)
            next[bucket] += self->places[chunk][bucket];
    self->starts[buckets] = offsets_from_counts(next, buckets);
    for (int bucket = 0; bucket < buckets; bucket++)
        self->starts[bucket] = next[bucket];
    for (int chunk = 0; chunk < self->chunks; chunk++)
        for (int bucket = 0; bucket < buckets; bucket++) {
            uint64_t count = self->places[chunk][bucket];
            self->places[chunk][bucket] = next[bucket];
            next[bucket] += count;
        }
}

static void distribute_chunk(void *context, int chunk, int worker) {
    (void)worker;
    const partition *self = context;
    self->kernel->distribute(self->job, span_share(self->job->n, chunk, self->chunks),
                             self->buckets, self->limits->count, self->places[chunk]);
}

static uint64_t keys_to_sort(const partition *self, int bucket) {
    return holds_one_rank(self->limits, bucket) ? 0
                                                : self->starts[bucket + 1] - self->starts[bucket];
}

static void sort_bucket(const partition *self, int bucket, int worker) {
    sort_job piece = *self->job;
    piece.n = keys_to_sort(self, bucket);
    piece.keys = piece.sorted = (elem *)piece.sorted + self->starts[bucket];
    if (piece.values)
        piece.values = piece.sorted_values += self->starts[bucket];
    piece.room =
        (char *)piece.room + (uint64_t)worker * self->keys_in_own_room * pair_bytes(&piece);
    if (piece.n > 1)
        self->kernel->sort_piece(&piece);
}

static void sort_bucket_if_it_fits(void *context, int bucket, int worker) {
    const partition *self = context;
    if (keys_to_sort(self, bucket) <= self->keys_in_own_room)
        sort_bucket(self, bucket, worker);
}

void TYPED(sort_in_buckets)(const sort_job *job, const sort_kernel *kernel, const splitters *limits,
                            int workers) {
    uint64_t team = (uint64_t)workers;
    partition self = {job, kernel, limits, .places = job->room};
    self.chunks = (int)(team * min_u64(CHUNKS_PER_WORKER, ceil_div(job->n, team * LEAST_CHUNK)));
    self.buckets = (uint8_t *)(self.places + self.chunks);
    plant_tree(&self.tree, limits);
    share_steps(workers, classify_chunk, &self, self.chunks);
    place_buckets(&self);
    share_steps(workers, distribute_chunk, &self, self.chunks);

    team = min_u64(team, MOST_BUCKETS / BUCKETS_PER_WORKER);
    self.keys_in_own_room = job->n / team / CACHE_LINE * CACHE_LINE;
    share_steps((int)team, sort_bucket_if_it_fits, &self, limits->count);
    for (int bucket = 0; bucket < limits->count; bucket++)
        if (keys_to_sort(&self, bucket) > self.keys_in_own_room)
            sort_bucket(&self, bucket, 0);
}
