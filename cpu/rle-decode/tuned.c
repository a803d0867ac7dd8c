/* The library's decoder: see library.c and kernel.c. */
#include "cpu/runtime/rung.h"
#include "suites/rle/elements.h"

static rungs_status run(const rungs_call *call) {
    const rungs_rle_decode_args *args = &call->rle_decode;
    rungs_status status = TYPED(rungs_rle_decode)(elements_in(args->values), args->lengths,
                                                  args->runs, elements_out(args->out),
                                                  args->capacity, args->length, threads_of(call));
    *args->status = status;
    return status == RUNGS_OUTPUT_TOO_SMALL ? RUNGS_OK : status;
}

static const rungs_rung rung = {
    .problem = "rle-decode",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Threads claim pieces of equal effort, gather short runs into whole lines, and stream "
            "them past the caches.",
    .work = "n/w + r",
    .depth = "(n/w + r)/p",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
