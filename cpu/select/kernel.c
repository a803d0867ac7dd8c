/* The stages of every kind of selection, each with loops of its own. */
#include "cpu/select/stages.h"

SIMD_INLINE select_job known_to_be(const select_job *job, select_rule rule, bool indices) {
    select_job known = *job;
    known.rule = rule;
    known.indices = indices;
    return known;
}

#define FOR_ITS_RULE(function, job, indices, ...)                                                  \
    ((job)->rule == BY_BYTES  ? function(known_to_be(job, BY_BYTES, indices), __VA_ARGS__)         \
     : (job)->rule == BY_BITS ? function(known_to_be(job, BY_BITS, indices), __VA_ARGS__)          \
                              : function(known_to_be(job, BY_RANGE, indices), __VA_ARGS__))

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes,
                              lookahead ahead) {
    (void)notes;
    const select_job *job = context;
    return job->indices ? FOR_ITS_RULE(summarise_selection, job, true, chunk, ahead)
                        : FOR_ITS_RULE(summarise_selection, job, false, chunk, ahead);
}

SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead *ahead) {
    const select_job *job = context;
    return job->indices ? FOR_ITS_RULE(finish_selection, job, true, chunk, before, notes, ahead)
                        : FOR_ITS_RULE(finish_selection, job, false, chunk, before, notes, ahead);
}

const pipeline_stages SIMD_NAME(TYPED(select_stages)) = {summarise, join_selections, finish,
                                                         .rounds = false};

SIMD static void mark(const select_job *context, span part) {
    select_job job = known_to_be(context, BY_RANGE, false);
    uint8_t *bits = job.out;
    uint64_t i = part.begin, last = 0;
    for (; i + WORD <= part.end; i += WORD)
        memcpy(bits + i / 8, &(uint64_t){word_of_keepers(job, i)}, sizeof last);
    for (uint64_t k = i; k < part.end; k++)
        last |= (uint64_t)is_keeper(job, k) << (k - i);
    memcpy(bits + i / 8, &last, ceil_div(part.end - i, 8));
}

const range_marker SIMD_NAME(TYPED(range_marker)) = {mark};
