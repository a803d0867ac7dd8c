#include "model/workload.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/portable.h"
#include "support/alloc.h"
#include "support/memory.h"

void *rungs_allocate(size_t count, size_t size) {
    return must_calloc(count, size);
}

uint64_t workload_footprint(const bench_case *job) {
    uint64_t bytes = 0;
    for (int i = 0; i < buffer_count(job); i++)
        bytes += capacity_bytes(&job->buffers[i]);
    return bytes;
}

static void cut_or_repeat(bench_case *job, const buffer *dataset) {
    const array *file = job->file;
    uint64_t wanted = used_bytes(dataset);
    uint64_t filled = min_u64(wanted, file->count * rungs_type_size(file->type));
    memcpy(dataset->values, file->values, filled);
    if (!filled)
        memset(dataset->values, 0, wanted);
    for (; filled && filled < wanted; filled *= 2)
        memcpy((char *)dataset->values + filled, dataset->values, min_u64(filled, wanted - filled));
    if (dataset->count != file->count)
        rungs_note(job, "the file's %" PRIu64 " values %s to %" PRIu64, file->count,
                   dataset->count < file->count ? "cut" : "repeated", dataset->count);
}

/* The inputs after the dataset come from its generator too, each with a seed of its own. */
static void fill_input(bench_case *job, int index) {
    const buffer *buf = &job->buffers[index];
    int later = index - dataset_buffer(job);
    rungs_samples shape = later ? (rungs_samples){.channels = 1} : job->samples;
    shape.type = buf->type;
    failure unused;
    bool suits = names_generator(job->data) && generator_is_usable(job->data, buf->type, &unused);
    if (job->file && !later)
        cut_or_repeat(job, buf);
    else
        rungs_generate(suits ? job->data : "uniform", job->seed + ((uint64_t)later << 48), &shape,
                       buf->values, buf->count);
    if (job->file && later)
        rungs_note(job, "the file fills %s, and %s is uniform", buf[-later].name, buf->name);
}

/* Gives a short stretch the value of the next element that differs from its first, so that the data
 * stays of its kind, and a sample of it is unlikely to change. */
static void nudge_dataset(const buffer *dataset, uint64_t seed, int nudge) {
    size_t size = element_bytes(dataset);
    uint64_t n = used_bytes(dataset) / size, place;
    if (!n)
        return;
    rungs_generate("uniform", ~seed - (uint64_t)nudge, &(rungs_samples){RUNGS_U64}, &place, 1);
    place %= n;
    char *all = dataset->values;
    uint64_t other = (place + 1) % n, length = nudge == 1 ? 1 : 1 + n / 4096;
    while (other != place && memcmp(all + other * size, all + place * size, size) == 0)
        other = (other + 1) % n;
    for (uint64_t i = place; i < min_u64(n, place + length); i++)
        memmove(all + i * size, all + other * size, size);
    if (other == place)
        all[place * size] ^= 1;
}

bool workload_make(bench_case *job, int nudge, failure *why) {
    why->message[0] = '\0';
    for (int i = 0; i < buffer_count(job); i++) {
        buffer *buf = &job->buffers[i];
        buf->count = buf->capacity;
        buf->values = allocate_pages(capacity_bytes(buf));
        if (!buf->values)
            return false;
        set_argument(&job->call, buf, buf->values);
        bool is_dataset = i == dataset_buffer(job);
        if ((is_dataset && *job->data) || (buf->role == RUNGS_INPUT && !buf->derived))
            fill_input(job, i);
        if (is_dataset && nudge)
            nudge_dataset(buf, job->seed, nudge);
        if (start_of_update(job, i) >= 0)
            memcpy(buf->values, buf[-1].values, used_bytes(buf));
    }
    forget_refusal();
    if (job->problem->solve)
        job->problem->solve(job);
    *why = *latest_refusal();
    return !why->message[0];
}

void workload_free(bench_case *job) {
    for (int i = 0; i < buffer_count(job); i++) {
        free(job->buffers[i].values);
        job->buffers[i].values = NULL;
    }
}

rungs_call call_without_buffers(const bench_case *job) {
    rungs_call call = job->call;
    for (int i = 0; i < buffer_count(job); i++)
        set_argument(&call, &job->buffers[i], NULL);
    return call;
}

uint64_t counted_work(const bench_case *job) {
    uint64_t bytes = 0;
    for (int i = 0; i < buffer_count(job); i++)
        bytes += job->buffers[i].counted ? used_bytes(&job->buffers[i]) : 0;
    return job->problem->counts_operations ? job->operations : bytes;
}
