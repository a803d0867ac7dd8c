/* The stages of a selection (cpu/select/stages.h), with the range known when compiling. */
#include "cpu/compact/job.h"
#include "cpu/select/stages.h"

SIMD static summary summarise(const void *context, span chunk, chunk_notes *notes,
                              lookahead ahead) {
    (void)notes;
    const select_job *job = context;
    return summarise_selection(compaction(job->in, job->out, job->streaming), chunk, ahead);
}

SIMD static summary finish(const void *context, span chunk, summary before,
                           const chunk_notes *notes, lookahead *ahead) {
    const select_job *job = context;
    return finish_selection(compaction(job->in, job->out, job->streaming), chunk, before, notes,
                            ahead);
}

const pipeline_stages SIMD_NAME(TYPED(compact_stages)) = {summarise, join_selections, finish,
                                                          .rounds = false};
