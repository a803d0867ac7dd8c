/* Encoding runs in the chunk pipeline: a chunk's summary is the length of its records, found by
 * choosing its codes, and finishing it packs the lines while they are still in the cache. */
#include "cpu/bdi/kernel.h"

#include "cpu/bdi/groups.h"

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes) {
    (void)notes;
    const encode_job *job = context;
    summary found = {0};
    group_buffer spare;
    for (uint64_t group = chunk.begin; group < chunk.end; group++)
        found.total += WITH_LINE_SIZE(job->line, choose_group,
                                      lines_of(job->in, job->n, group, job->line, &spare),
                                      job->stream + bdi_entry_at(group));
    return found;
}

static summary join(summary before, summary chunk) {
    return (summary){.total = before.total + chunk.total};
}

SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead ahead) {
    const encode_job *job = context;
    group_buffer spare;
    for (uint64_t group = chunk.begin; group < chunk.end; group++) {
        for (uint32_t i = 0; i < BDI_GROUP_LINES * job->line / CACHE_LINE; i++)
            lookahead_step(&ahead);
        if (!notes)
            summarise(job, (span){group, group + 1}, NULL);
        before.total = WITH_LINE_SIZE(job->line, pack_group,
                                      lines_of(job->in, job->n, group, job->line, &spare),
                                      job->stream + bdi_entry_at(group), job->stream, before.total);
    }
    return before;
}

SIMD_INLINE void deliver(uint8_t *to, const group_buffer *from, size_t bytes, bool streaming) {
    size_t done = 0;
    for (; streaming && done + SIMD_BYTES <= bytes; done += SIMD_BYTES)
        vector_stream(to + done, vector_load((const char *)from + done));
    memcpy(to + done, (const char *)from + done, bytes - done);
}

SIMD static bool decode(const decode_job *job, span groups, uint32_t *sum) {
    uint64_t all = bdi_groups(job->n, job->line), bytes = BDI_GROUP_LINES * job->line;
    bool streaming = job->n >= STREAMING_BYTES && (uintptr_t)job->out % CACHE_LINE == 0,
         sound = true;
    group_buffer lines;
    for (uint64_t group = groups.begin; sound && group < groups.end; group++) {
        sound = WITH_LINE_SIZE(job->line, unpack_group, job->stream, job->words, group, all,
                               (uint8_t *)lines.words);
        if (sound && job->out)
            deliver(job->out + group * bytes, &lines, min_u64(bytes, job->n - group * bytes),
                    streaming);
        else if (sound)
            *sum += sum_of_words(lines.words, bytes / 4);
    }
    streams_complete();
    return sound;
}

const bdi_kernel SIMD_NAME(bdi_loops) = {{summarise, join, finish}, decode};
