/* The library's encoder: see cpu/bdi/sieve.h, and cpu/runtime/pipeline.h for how the chunks flow.
 */
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    const rungs_bdi_encode_args *args = &call->bdi_encode;
    return rungs_bdi_encode(args->in, args->n, args->line, args->stream, args->words,
                            threads_of(call));
}

static const rungs_rung rung = {
    .problem = "bdi-encode",
    .name = "cpu/tuned",
    .idea = "Threads size chunks with vectors, and pack them from the cache once their offset is "
            "known.",
    .work = "n",
    .depth = "n/(pw)",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
