/* Encoding runs in the chunk pipeline: a chunk's summary is the length of its records, found by
 * choosing its codes, and finishing it packs the lines while they are still in the cache. */
#include "cpu/bdi/kernel.h"

#include "cpu/bdi/sieve.h"
#include "cpu/simd/writer.h"

SIMD static uint32_t choose(const encode_job *job, uint64_t group) {
    group_buffer spare;
    return WITH_LINE_SIZE(job->line, sieve_choose,
                          lines_of(job->in, job->n, group, job->line, &spare),
                          job->stream + bdi_entry_at(group));
}

static size_t cache_lines_in_group(uint32_t line) {
    return BDI_GROUP_LINES * line / CACHE_LINE;
}

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes,
                              lookahead ahead) {
    (void)notes;
    const encode_job *job = context;
    summary found = {0};
    for (uint64_t group = chunk.begin; group < chunk.end; group++) {
        lookahead_lines(&ahead, cache_lines_in_group(job->line) * 3 / 4);
        found.total += choose(job, group);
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
        if (!notes)
            choose(job, group);
        uint32_t length = WITH_LINE_SIZE(
            job->line, sieve_pack, lines_of(job->in, job->n, group, job->line, &spare),
            job->stream + bdi_entry_at(group),
            streaming ? records.words : job->stream + before.total, before.total);
        if (streaming)
            writer_copy(&out, records.words, 4 * (size_t)length);
        before.total += length;
    }
    writer_close(&out);
    return before;
}

/* As many lines as a group's records take, some way beyond them. */
SIMD_INLINE void prefetch_records(const decode_job *job, uint64_t group, uint64_t groups) {
    bdi_extent extent = bdi_extent_of(job->stream, job->words, group, groups);
    uint64_t end = min_u64(
        job->words, min_u64(extent.end, extent.begin + BDI_GROUP_LINES * BDI_MAX_LINE_WORDS));
    for (uint64_t word = extent.begin; word < end; word += CACHE_LINE / 4)
        prefetch_beyond(job->stream + word);
}

SIMD static bool decode(const decode_job *job, span groups, uint32_t *sum) {
    uint64_t all = bdi_groups(job->n, job->line), bytes = BDI_GROUP_LINES * job->line;
    bool streaming = job->out && job->n >= STREAMING_BYTES, sound = true;
    group_buffer buffer;
    writer_stage stage;
    writer out = writer_open(&stage, streaming ? job->out + groups.begin * bytes : NULL, true);
    for (uint64_t group = groups.begin; sound && group < groups.end; group++) {
        uint64_t first = group * bytes, wanted = min_u64(bytes, job->n - first);
        bool direct = job->out && !streaming && wanted == bytes;
        uint8_t *lines = direct ? job->out + first : (uint8_t *)buffer.words;
        prefetch_records(job, group, all);
        sound = WITH_LINE_SIZE(job->line, sieve_unpack, job->stream, job->words, group, all, lines);
        if (!sound || direct)
            continue;
        if (streaming)
            writer_copy(&out, lines, wanted);
        else if (job->out)
            memcpy(job->out + first, lines, wanted);
        else
            *sum += sum_of_words(buffer.words, bytes / 4);
    }
    if (streaming)
        writer_close(&out);
    return sound;
}

const bdi_kernel SIMD_NAME(bdi_loops) = {{summarise, join, finish}, decode};
