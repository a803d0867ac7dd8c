/* Walking a stretch of the path. A long segment is taken by itself. Short ones would each cost a
 * mispredicted branch, so they go in batches: their starts are marked, and one scan in vectors
 * covers them all. */
#ifndef RUNGS_CPU_SEGMENTS_WALK_H
#define RUNGS_CPU_SEGMENTS_WALK_H

#include "cpu/scan/vectors.h"
#include "cpu/scan/within_runs.h"
#include "cpu/segments/job.h"
#include "cpu/simd/writer.h"

/* The most elements and the most segments in a batch; and the longest segment that starts one. */
enum { BATCH = 512, LONGEST_SHORT = 64 };

static inline path_point search_path(const segments_job *job, uint64_t step) {
    uint64_t ended = 0, most = min_u64(job->segments.count, step / END_STEPS);
    if (step == path_length(job->segments, job->n, END_STEPS))
        ended = most = job->segments.count;
    while (ended < most) {
        uint64_t middle = ended + (most - ended) / 2;
        if (has_ended_by(job->segments, middle, step, END_STEPS))
            ended = middle + 1;
        else
            most = middle;
    }
    return point_at(job->segments, job->n, step, ended, END_STEPS);
}

static inline stretch stretch_of(const segments_job *job, span chunk) {
    stretch part = {search_path(job, chunk.begin), search_path(job, chunk.end)};
    if (!goes_forward(part)) {
        *job->damaged = true;
        part.to = part.from;
    }
    return part;
}

/* Prefetching slows a loop whose input is in the cache already, as a small one may well be. */
static inline lookahead lookahead_for(const segments_job *job, span elements) {
    return job->n * sizeof(elem) >= 4 * SHARED_BYTES
               ? lookahead_within(job->in, elements, sizeof(elem))
               : (lookahead){0};
}

/* The whole of the stretch's first segment, which must end within it. Otherwise the offsets are
 * bad, and this returns false. */
static inline bool first_segment(const segments_job *job, stretch left, span *whole) {
    *whole = (span){segment_start(job->segments, left.from.segment),
                    segment_start(job->segments, left.from.segment + 1)};
    bool is_sound = whole->begin <= left.from.element && left.from.element <= whole->end &&
                    whole->end <= left.to.element;
    if (!is_sound)
        *job->damaged = true;
    return is_sound;
}

SIMD_INLINE carry total_of(const elem *in, span elements, lookahead *ahead) {
    return OPERATOR_HAS_LANES || elements.end - elements.begin > LONGEST_SHORT
               ? reduce_vectors(in, elements, ahead)
               : reduce_serial(in, elements);
}

#if OPERATOR_HAS_LANES

typedef struct batch {
    size_t segments, elements;
    /* Where each segment ends, counted from the batch's first element; 0 for an empty one. */
    uint32_t ends[BATCH];
    /* From LANES on, the inclusive scan; before it, of_nothing(). A line more may be read. */
    alignas(CACHE_LINE) elem values[LANES + BATCH + CACHE_LINE / sizeof(elem)];
} batch;

/* totals[i] combines the part of a segment that comes before element i. */
SIMD_INLINE elem *totals_in(batch *own) {
    return own->values + LANES - 1;
}

/* In whole rows of vectors, so that none reads another worker's elements. */
SIMD_INLINE size_t room_in(stretch left) {
    return min_u64(BATCH, (left.to.element - left.from.element) / VECTOR_ROW * VECTOR_ROW);
}

SIMD_INLINE bool starts_a_batch(stretch left, span first) {
    return first.begin == left.from.element &&
           first.end - first.begin <= min_u64(LONGEST_SHORT, room_in(left));
}

/* Takes as many segments as fit, by a search with no branches, and returns whether their offsets
 * fall. The compiler vectorises the second loop. */
#define DEFINE_TAKE_SEGMENTS(name, type)                                                           \
    SIMD_INLINE bool name(const type *offsets, size_t most, type room, batch *own) {               \
        const type first = offsets[0];                                                             \
        size_t count = 1;                                                                          \
        for (; most > 1; most -= most / 2)                                                         \
            count += most / 2 & -(size_t)(offsets[count + most / 2] - first <= room);              \
        type falls = 0;                                                                            \
        for (size_t s = 0; s < count; s++) {                                                       \
            type end = offsets[s + 1] - first;                                                     \
            falls |= offsets[s + 1] < offsets[s];                                                  \
            end = end < room ? end : room;                                                         \
            own->ends[s] = offsets[s + 1] == offsets[s] ? 0 : (uint32_t)end;                       \
        }                                                                                          \
        own->segments = count;                                                                     \
        own->elements = offsets[count] - first;                                                    \
        return falls;                                                                              \
    }
/* NOLINTBEGIN(bugprone-macro-parentheses) */
DEFINE_TAKE_SEGMENTS(take_narrow_segments, uint32_t)
DEFINE_TAKE_SEGMENTS(take_wide_segments, uint64_t)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Scans the first segments of the stretch, and moves its start past them. */
SIMD_INLINE void scan_batch(const segments_job *job, stretch *left, batch *own, lookahead *ahead) {
    const void *offsets =
        (const char *)job->segments.offsets + left->from.segment * job->segments.size;
    size_t most = min_u64(BATCH, left->to.segment - left->from.segment), room = room_in(*left);
    if (job->segments.size == 8 ? take_wide_segments(offsets, most, room, own)
                                : take_narrow_segments(offsets, most, (uint32_t)room, own))
        *job->damaged = true;

    const size_t segments = own->segments, elements = own->elements;
    for (size_t at = 0; at < segments * job->segments.size; at += CACHE_LINE)
        prefetch_beyond((const char *)offsets + at);
    alignas(CACHE_LINE) int8_t is_head[BATCH + sizeof(__m128i)];
    for (size_t i = 0; i < BATCH; i += SIMD_BYTES)
        vector_store(is_head + i, (vector){0});
    memset(is_head + BATCH, 0, sizeof(__m128i));
#pragma GCC unroll 4
    for (size_t s = 0; s < segments; s++)
        is_head[own->ends[s]] = -1;

    const elem *in = job->in + left->from.element;
    lanes open = working_identity();
    for (size_t i = 0; i < elements; i += VECTOR_ROW) {
        lanes row[ROW_VECTORS];
        unsigned heads[ROW_VECTORS];
        load_row(row, in + i, ahead);
        for (size_t v = 0; v < ROW_VECTORS; v++) {
            row[v] = to_working(row[v]);
            heads[v] =
                (unsigned)_mm_movemask_epi8(_mm_loadu_si128((__m128i *)(is_head + i + v * LANES)));
        }
        working_scan_within_runs(row, heads, ROW_VECTORS);
        for (size_t v = 0; v < ROW_VECTORS; v++) {
            lanes whole = working_combine(in_first_run(open, heads[v]), row[v]);
            lanes_store(totals_in(own) + 1 + i + v * LANES, from_working(whole));
            open = working_combine(unless_any_head(open, heads[v]), lanes_last(row[v]));
        }
    }
    totals_in(own)[0] = of_nothing();
    left->from.element += elements;
    left->from.segment += segments;
}

#endif
#endif
