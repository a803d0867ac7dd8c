/* What the library's functions for every line codec share: the checks on their arguments, and the
 * threads. A codec brings its loops, from cpu/lines/loops.h, for each instruction set. */
#ifndef RUNGS_CPU_LINES_LIBRARY_H
#define RUNGS_CPU_LINES_LIBRARY_H

#include "cpu/runtime/isa.h"
#include "cpu/runtime/pipeline.h"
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
    uint32_t magic;
    pipeline_stages encode; /* over groups; a summary's total is in words */
    group_reader *decode, *sum;
    /* So few bytes are coded a line at a time, in less than the loops above take to fetch. */
    uint32_t short_bytes;
    uint64_t (*encode_short)(const encode_job *job); /* one group; returns where its records end */
    group_reader *decode_short;
} line_loops;

rungs_status lines_encode(const line_loops *loops, encode_job job, uint64_t *words, int threads);
rungs_status lines_decode(const line_loops *loops, decode_job job, int threads);
rungs_status lines_sum(const line_loops *loops, decode_job job, uint32_t *sum, int threads);

#endif
