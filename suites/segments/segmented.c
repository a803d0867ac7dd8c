#include "suites/segments/segmented.h"

#include <inttypes.h>

#include "suites/segments/arguments.h"

static rungs_type offset_type_of(const rungs_case *job) {
    return rungs_parameter_is(job, "offset-type", "u64") ? RUNGS_U64 : RUNGS_U32;
}

bool settle_segmented(rungs_case *job, fold_kind kind) {
    uint64_t count;
    if (!settle_segments(job, &count))
        return false;
    if (rungs_parameter_is(job, "offset-type", ""))
        rungs_set_parameter(job, "offset-type", job->n > UINT32_MAX ? "u64" : "u32");
    rungs_type type = offset_type_of(job);
    if (type == RUNGS_U32 && job->n > UINT32_MAX)
        return rungs_refuse("--offset-type u32 cannot reach %" PRIu64 " elements: use u64", job->n);

    rungs_segmented_args *args = RUNGS_CASE_ARGUMENTS(rungs_segmented_args, job);
    *args =
        (rungs_segmented_args){.n = job->n,
                               .segments = {NULL, count, (uint32_t)rungs_type_size(type)},
                               .kind = kind == FOLD_EXCLUSIVE ? RUNGS_EXCLUSIVE : RUNGS_INCLUSIVE};
    settle_operator(job, &args->in, &args->out, kind == FOLD_TOTAL ? count : job->n);
    settle_segmented_operator(job);
    rungs_input(job, "offsets", &args->segments.offsets, type, count + 1)->derived = true;
    return true;
}

void solve_segmented(rungs_case *job, fold_kind kind) {
    rungs_segments segments = RUNGS_CASE_ARGUMENTS(rungs_segmented_args, job)->segments;
    make_offsets(job, offset_type_of(job), (void *)segments.offsets);
    fold_segments_reference(job, kind, segments);
}
