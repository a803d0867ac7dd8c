/* A codec's loops over groups, for cpu/lines/library.h. A file defines the three functions below.
 *
 * Encoding runs in the chunk pipeline: a chunk's summary is the length of its records, found by
 * choosing its codes, and finishing it packs the lines while they are still in the cache. */
#ifndef RUNGS_CPU_LINES_LOOPS_H
#define RUNGS_CPU_LINES_LOOPS_H

#include "cpu/lines/group.h"
#include "cpu/lines/library.h"
#include "cpu/simd/writer.h"

/* Writes the entry's codes, and returns the length of the records. */
SIMD static uint32_t measure_group(const uint8_t *lines, uint32_t *entry, uint32_t line);

/* Writes the records that belong at `offset`, and all that the entry lacks. Returns their length.
 */
SIMD_INLINE uint32_t write_group(const uint8_t *lines, uint32_t *entry, bool is_measured,
                                 uint32_t *records, uint64_t offset, uint32_t line);

/* Writes all 32 lines, or returns false if the group is damaged. The frame is sound. */
SIMD_INLINE bool read_group(const decode_job *job, uint64_t group, uint64_t groups, uint8_t *lines);

static size_t cache_lines_in_group(uint32_t line) {
    return FRAME_GROUP_LINES * line / CACHE_LINE;
}

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes,
                              lookahead ahead) {
    (void)notes;
    const encode_job *job = context;
    summary found = {0};
    group_buffer spare;
    for (uint64_t group = chunk.begin; group < chunk.end; group++) {
        lookahead_lines(&ahead, cache_lines_in_group(job->line) * 3 / 4);
        found.total += measure_group(lines_of(job->in, job->n, group, job->line, &spare),
                                     job->stream + frame_entry_at(group), job->line);
    }
    return found;
}

static summary join(summary before, summary chunk) {
    return (summary){.total = before.total + chunk.total};
}

SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead *ahead) {
    const encode_job *job = context;
    bool streaming = job->n >= STREAMING_BYTES;
    group_buffer spare, records;
    writer_stage stage;
    writer out = writer_open(&stage, job->stream + before.total, streaming);
    for (uint64_t group = chunk.begin; group < chunk.end; group++) {
        lookahead_lines(ahead, cache_lines_in_group(job->line) / (notes ? 2 : 1));
        uint32_t length = write_group(lines_of(job->in, job->n, group, job->line, &spare),
                                      job->stream + frame_entry_at(group), notes != NULL,
                                      streaming ? records.words : job->stream + before.total,
                                      before.total, job->line);
        if (streaming)
            writer_copy(&out, records.words, 4 * (size_t)length);
        before.total += length;
    }
    if (streaming)
        writer_close(&out);
    return before;
}

/* As many lines as a group's records take, some way beyond them. */
SIMD_INLINE void prefetch_records(const decode_job *job, uint64_t group, uint64_t groups) {
    frame_extent extent = frame_extent_of(job->stream, job->words, group, groups);
    uint64_t end = min_u64(
        job->words, min_u64(extent.end, extent.begin + FRAME_GROUP_LINES * FRAME_MAX_LINE_WORDS));
    for (uint64_t word = extent.begin; word < end; word += CACHE_LINE / 4)
        prefetch_beyond(job->stream + word);
}

SIMD static bool decode(const decode_job *job, span groups, uint32_t *sum) {
    (void)sum;
    uint64_t all = frame_groups(job->n, job->line), bytes = FRAME_GROUP_LINES * job->line;
    bool streaming = job->n >= STREAMING_BYTES, sound = true;
    group_buffer buffer;
    writer_stage stage;
    writer out = writer_open(&stage, streaming ? job->out + groups.begin * bytes : NULL, true);
    for (uint64_t group = groups.begin; sound && group < groups.end; group++) {
        uint64_t first = group * bytes, wanted = min_u64(bytes, job->n - first);
        bool direct = !streaming && wanted == bytes;
        uint8_t *lines = direct ? job->out + first : (uint8_t *)buffer.words;
        prefetch_records(job, group, all);
        sound = read_group(job, group, all, lines);
        if (sound && streaming)
            writer_copy(&out, lines, wanted);
        else if (sound && !direct)
            memcpy(job->out + first, lines, wanted);
    }
    if (streaming)
        writer_close(&out);
    return sound;
}

#endif
