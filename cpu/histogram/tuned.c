/* The library's histogram: see library.c, kernel.c and, for bytes on AVX-512, one_hot.h. */
#include "cpu/histogram/serial.h"
#include "cpu/histogram/tables.h"
#include "cpu/runtime/rung.h"

/* Threads that the input is too small to use would each add a table to the scratch. */
static int useful_threads(const rungs_call *call) {
    const rungs_histogram_args *args = &call->histogram;
    return histogram_threads(args->bins, sizeof(elem), args->pixels, threads_of(call));
}

static size_t scratch_bytes(const rungs_call *call) {
    return rungs_histogram_scratch(call->histogram.bins, useful_threads(call));
}

static rungs_status run(const rungs_call *call) {
    const rungs_histogram_args *args = &call->histogram;
    return TYPED(rungs_histogram)(args->samples, args->pixels, bins_of_call(args), args->counts,
                                  call->scratch, call->scratch_bytes, useful_threads(call));
}

static const rungs_rung rung = {
    .problem = "histogram",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Several small tables a thread keep neighbours from waiting; on AVX-512, bytes become "
            "one-hot words and are added in registers.",
    .work = "n + pb",
    .depth = "n/p + b",
    .knobs = {RUNGS_KNOB_THREADS},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
