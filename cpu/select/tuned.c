/* The library's selection: see stages.h, and cpu/runtime/pipeline.h for how the chunks flow. */
#include "core/element.h"
#include "cpu/runtime/rung.h"
#include "suites/select/arguments.h"

static rungs_status run(const rungs_call *call) {
    const rungs_select_args *args = RUNGS_ARGUMENTS(rungs_select_args, call);
    if (args->indices)
        return TYPED(rungs_select_indices)(args->in, args->out, args->n, args->filter, args->kept,
                                           threads_of(call));
    return TYPED(rungs_select)(args->in, args->out, args->n, args->filter, args->kept,
                               threads_of(call));
}

static const rungs_rung rung = {
    .problem = "select",
    .name = "cpu/tuned",
    .variant = RUNGS_VARIANT,
    .idea = "Compaction's kernel, with the filter's bits choosing the lanes that are packed.",
    .work = "n",
    .depth = "n/(pw)",
    .knobs = {RUNGS_KNOB_THREADS},
    .run = run,
};
RUNGS_REGISTER(rung)
