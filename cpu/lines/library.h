/* What the library's functions for every line codec share: the checks on their arguments, and the
 * threads. A codec brings its loops, from cpu/lines/loops.h, for each instruction set. */
#ifndef RUNGS_CPU_LINES_LIBRARY_H
#define RUNGS_CPU_LINES_LIBRARY_H

#include "core/line_frame.h"
#include "cpu/runtime/arguments.h"
#include "cpu/runtime/isa.h"
#include "cpu/runtime/pipeline.h"
#include "cpu/runtime/tuning.h"
#include "rungs.h"

typedef struct encode_job {
    const uint8_t *in;
    uint64_t n;
    uint32_t line;
    uint32_t *stream;
} encode_job;

typedef struct decode_job {
    const uint32_t *stream;
    uint64_t words, n;
    uint32_t line;
    uint8_t *out; /* null to sum the words rather than keep them */
} decode_job;

/* False if a group is damaged. One that sums adds to *sum. */
typedef bool group_reader(const decode_job *job, span groups, uint32_t *sum);

typedef struct line_loops {
    pipeline_stages encode; /* over groups; a summary's total is in words */
    group_reader *decode, *sum;
} line_loops;

/* A short input's time goes on waiting for memory, so its first lines are all asked for at once. */
static inline __attribute__((always_inline)) void prefetch_start(const void *start, uint64_t bytes,
                                                                 uint64_t most) {
    for (uint64_t at = 0; at < min_u64(bytes, most); at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
}

/* Checks the arguments, and writes the header. */
static inline rungs_status start_encoding(uint32_t magic, const encode_job *job,
                                          const uint64_t *words, int threads) {
    if (!frame_is_shape(job->n, job->line) || !is_array(job->in, job->n, 1) || !job->stream ||
        !words || threads < 0 ||
        overlap(job->in, job->n, job->stream, 4 * frame_bound(job->n, job->line)))
        return RUNGS_BAD_ARGUMENT;
    prefetch_start(job->in, job->n, PREFETCH_BYTES);
    frame_write_header(magic, job->stream, job->n, job->line);
    return RUNGS_OK;
}

/* Checks the arguments and the frame. */
static inline rungs_status start_reading(uint32_t magic, const decode_job *job, int threads) {
    if (!frame_is_shape(job->n, job->line) || !is_array(job->stream, job->words, 4) || threads < 0)
        return RUNGS_BAD_ARGUMENT;
    /* The first records need not wait for the directory, since they come straight after it. */
    uint64_t first = min_u64(job->words, frame_entry_at(frame_groups(job->n, job->line)));
    prefetch_start(job->stream, 4 * first, PREFETCH_BYTES / 8);
    if (first < job->words)
        prefetch_start(job->stream + first, 4 * (job->words - first), PREFETCH_BYTES);
    return frame_is_sound(magic, job->stream, job->words, job->n, job->line) ? RUNGS_OK
                                                                             : RUNGS_DAMAGED_INPUT;
}

static inline rungs_status start_decoding(uint32_t magic, const decode_job *job, int threads) {
    if (!is_array(job->out, job->n, 1) || overlap(job->stream, 4 * job->words, job->out, job->n))
        return RUNGS_BAD_ARGUMENT;
    return start_reading(magic, job, threads);
}

/* These follow the checks. The first returns the stream's length. */
uint64_t lines_encode(const line_loops *loops, const encode_job *job, int threads);
rungs_status lines_read(group_reader *read, const decode_job *job, uint32_t *sum, int threads);

#endif
