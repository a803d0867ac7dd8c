#include "model/workload.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/portable.h"
#include "support/memory.h"

int buffer_count(const bench_case *job) {
    int count = 0;
    while (count < MAX_BUFFERS && job->buffers[count].name)
        count++;
    return count;
}

uint64_t used_bytes(const buffer *buf) {
    return buf->count * rungs_type_size(buf->type);
}

uint64_t capacity_bytes(const buffer *buf) {
    return buf->capacity * rungs_type_size(buf->type);
}

size_t element_bytes(const buffer *buf) {
    return rungs_type_size(buf->type) * (size_t)(buf->fields ? buf->fields : 1);
}

uint64_t workload_footprint(const bench_case *job) {
    uint64_t bytes = 0;
    for (int i = 0; i < buffer_count(job); i++)
        bytes += capacity_bytes(&job->buffers[i]);
    return bytes;
}

static void cut_or_repeat(bench_case *job) {
    const array *file = &job->file->data;
    const buffer *dataset = &job->buffers[0];
    uint64_t wanted = used_bytes(dataset);
    uint64_t filled = min_u64(wanted, file->count * rungs_type_size(file->type));
    memcpy(dataset->values, file->values, filled);
    for (; filled < wanted; filled *= 2)
        memcpy((char *)dataset->values + filled, dataset->values, min_u64(filled, wanted - filled));
    if (dataset->count != file->count)
        add_note(job, "the file's %" PRIu64 " values %s to %" PRIu64, file->count,
                 dataset->count < file->count ? "cut" : "repeated", dataset->count);
}

bool workload_make(bench_case *job) {
    for (int i = 0; i < buffer_count(job); i++) {
        buffer *buf = &job->buffers[i];
        buf->count = buf->capacity;
        buf->values = allocate_pages(capacity_bytes(buf));
        if (!buf->values)
            return false;
    }
    if (job->file)
        cut_or_repeat(job);
    else if (*job->data)
        rungs_generate(job->data, job->seed, &job->samples, job->buffers[0].values,
                       job->buffers[0].count);
    job->problem->solve(job);
    return true;
}

void workload_free(bench_case *job) {
    for (int i = 0; i < buffer_count(job); i++) {
        free(job->buffers[i].values);
        job->buffers[i].values = NULL;
    }
}

uint64_t counted_work(const bench_case *job) {
    uint64_t bytes = 0;
    for (int i = 0; i < buffer_count(job); i++)
        bytes += job->buffers[i].counted ? used_bytes(&job->buffers[i]) : 0;
    return job->problem->counts_operations ? job->operations : bytes;
}
