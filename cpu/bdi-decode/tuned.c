/* The library's decoder: see cpu/lines/loops.h and cpu/bdi/sieve.h. */
#include "cpu/runtime/rung.h"

static rungs_status run(const rungs_call *call) {
    const rungs_bdi_decode_args *args = &call->bdi_decode;
    *args->status = rungs_bdi_decode(args->stream, args->words, args->out, args->n, args->line,
                                     threads_of(call));
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "bdi-decode",
    .name = "cpu/tuned",
    .idea =
        "Threads start anywhere by the directory, decode with vectors, and stream the lines out.",
    .work = "n",
    .depth = "n/(pw)",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
