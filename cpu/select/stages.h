/* Selection in the chunk pipeline, which compaction is too. A chunk's summary is the number of
 * elements that it keeps. The job's rule and `indices` are constants in each caller. */
#ifndef RUNGS_CPU_SELECT_STAGES_H
#define RUNGS_CPU_SELECT_STAGES_H

#include "cpu/select/keepers.h"
#include "cpu/simd/writer.h"

_Static_assert(WORD * sizeof(uint64_t) <= WRITER_ROOM, "a word's results are written at once");

/* Of the pipeline's input, for each word. For the indices of a mask, that input is the mask. */
SIMD_INLINE size_t lines_in_word(select_job job) {
    return job.indices && job.rule != BY_RANGE ? job.rule == BY_BYTES : sizeof(elem);
}

SIMD_INLINE size_t result_bytes(select_job job) {
    return job.indices ? sizeof(uint64_t) : sizeof(elem);
}

SIMD_INLINE summary summarise_selection(select_job job, span chunk, lookahead ahead) {
    return (summary){.total = count_keepers(job, chunk, ahead, (lines_in_word(job) + 1) / 2)};
}

static inline summary join_selections(summary before, summary chunk) {
    return (summary){.total = before.total + chunk.total};
}

/* These two write a word's results, perhaps with junk after them, and return their bytes. */
SIMD_INLINE size_t pack_values(select_job job, uint64_t i, char *to) {
    uint64_t word = job.rule == BY_RANGE ? 0 : word_of_keepers(job, i);
    size_t bytes = 0;
    for (size_t lane = 0; lane < WORD; lane += LANES) {
        uint64_t keep = job.rule == BY_RANGE ? lanes_in_range(job, i + lane)
                                             : bits_of_lanes(word, lane, sizeof(elem));
        bytes += pack_lanes(job.in + i + lane, sizeof(elem), keep, to + bytes);
    }
    return bytes;
}

SIMD_INLINE size_t list_indices(select_job job, uint64_t i, char *to) {
    uint64_t word = word_of_keepers(job, i);
    size_t bytes = sizeof i * (size_t)__builtin_popcountll(word), done = 0;
#if SIMD_BYTES == 64
    vector places = _mm512_maskz_compress_epi8(word, (vector)byte_numbers());
    do {
        vector_store(to + done,
                     _mm512_cvtepu8_epi64(_mm512_castsi512_si128(places)) + (long long)i);
        places = _mm512_alignr_epi64(places, places, 1);
    } while ((done += SIMD_BYTES) < bytes);
#else
    for (; word; word &= word - 1, done += sizeof i)
        memcpy(to + done, &(uint64_t){i + (uint64_t)__builtin_ctzll(word)}, sizeof i);
#endif
    return bytes;
}

/* The flags of the chunk that is being fetched, if there is one. */
SIMD_INLINE const uint8_t *flags_ahead(select_job job, const lookahead *ahead) {
    if (job.rule == BY_RANGE || job.indices || ahead->next == ahead->end)
        return NULL;
    size_t first = (size_t)(ahead->next - (const char *)job.in) / sizeof(elem);
    return job.mask + (job.rule == BY_BITS ? first / 8 : first);
}

/* Returns the end of the output. Each word fetches that many lines ahead. */
SIMD_INLINE char *write_selection(select_job job, span chunk, writer out, lookahead *later,
                                  size_t lines) {
    lookahead ahead = *later;
    const uint8_t *flags = flags_ahead(job, &ahead);
    uint64_t i = chunk.begin;
    for (; i + WORD <= chunk.end; i += WORD) {
        lookahead_lines(&ahead, lines);
        if (flags)
            __builtin_prefetch(flags + (i - chunk.begin) / (job.rule == BY_BITS ? 8 : 1), 0,
                               PREFETCH_LOCALITY);
        writer_advance(&out, job.indices ? list_indices(job, i, out.next)
                                         : pack_values(job, i, out.next));
    }
    size_t bytes = 0;
    for (; i < chunk.end; i++) {
        memcpy(out.next + bytes, job.indices ? (const void *)&i : job.in + i, result_bytes(job));
        bytes += is_keeper(job, i) * result_bytes(job);
    }
    writer_advance(&out, bytes);
    *later = ahead;
    return writer_close(&out);
}

/* A lone worker's junk lands where nothing has been written yet. Only a range gives `summarise`
 * enough work to hide a share of the fetching. */
SIMD_INLINE summary finish_selection(select_job job, span chunk, summary before,
                                     const chunk_notes *notes, lookahead *ahead) {
    char *to = (char *)job.out + before.total * result_bytes(job);
    size_t lines = lines_in_word(job), share = job.rule == BY_RANGE ? lines - lines / 4 : lines;
    writer_stage stage;
    char *end = !notes && !job.streaming
                    ? write_selection(job, chunk, writer_direct(to), ahead, lines)
                    : write_selection(job, chunk, writer_open(&stage, to, job.streaming), ahead,
                                      notes ? share : lines);
    return (summary){.total = (uint64_t)(end - (char *)job.out) / result_bytes(job)};
}

#endif
