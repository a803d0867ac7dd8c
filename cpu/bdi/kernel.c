/* BDI's groups, in the loops that all the line codecs share, and the sum of a stream. */
#include "cpu/bdi/sieve.h"
#include "cpu/lines/loops.h"

SIMD static uint32_t measure_group(const uint8_t *lines, uint32_t *entry, uint32_t line) {
    return WITH_LINE_SIZE(line, sieve_choose, lines, entry);
}

SIMD_INLINE uint32_t write_group(const uint8_t *lines, uint32_t *entry, bool is_measured,
                                 uint32_t *records, uint64_t offset, uint32_t line) {
    if (!is_measured)
        measure_group(lines, entry, line);
    return WITH_LINE_SIZE(line, sieve_pack, lines, entry, records, offset);
}

SIMD_INLINE bool read_group(const decode_job *job, uint64_t group, uint64_t groups,
                            uint8_t *lines) {
    return WITH_LINE_SIZE(job->line, sieve_unpack, job->stream, job->words, group, groups, lines);
}

/* A sum writes nothing, so only loads from several pages at once can keep memory busy. */
SIMD_INLINE bool sum_groups(const decode_job *job, span groups, uint32_t *sum, int size) {
    uint64_t all = frame_groups(job->n, job->line), length = 0;
    lookahead ahead = {0};
    if (job->n >= 4 * SHARED_BYTES) {
        frame_extent records = {frame_extent_of(job->stream, job->words, groups.begin, all).begin,
                                frame_extent_of(job->stream, job->words, groups.end - 1, all).end};
        if (!frame_extent_is_inside(records, job->words))
            return false;
        length = (records.end - records.begin) / (groups.end - groups.begin);
        ahead = lookahead_within(job->stream, (span){records.begin, records.end}, 4);
    }
    word_vector sums = {0};
    for (uint64_t group = groups.begin; group < groups.end; group++) {
        lookahead_lines(&ahead, min_u64(FRAME_GROUP_LINES, ceil_div(4 * length, CACHE_LINE)));
        if (ahead.next == ahead.end)
            prefetch_records(job, group, all);
        if (!sieve_sum(job->stream, job->words, group, all, &sums, size))
            return false;
    }
    for (int i = 0; i < SIMD_BYTES / 4; i++)
        *sum += sums[i];
    return true;
}

SIMD static bool sum_stream(const decode_job *job, span groups, uint32_t *sum) {
    return WITH_LINE_SIZE(job->line, sum_groups, job, groups, sum);
}

const line_loops SIMD_NAME(bdi_loops) = {{summarise, join, finish}, decode, sum_stream};
