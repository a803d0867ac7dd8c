#include "cpu/runtime/arguments.h"
#include "cpu/runtime/team.h"
#include "cpu/select/job.h"

static rungs_status run_selection(const void *in, void *out, uint64_t n, rungs_filter filter,
                                  bool indices, uint64_t *kept, int threads) {
    bool reads_elements = !indices || !is_by_mask(filter);
    size_t result_bytes = indices ? sizeof(uint64_t) : sizeof(elem);
    uint64_t elements = reads_elements ? n : 0, flag_bytes = mask_bytes(filter, n);
    if (!filter_suits(filter, sizeof(elem)) || !is_array(in, elements, sizeof(elem)) ||
        !is_array(filter.mask, flag_bytes, 1) || !is_array(out, n, result_bytes) || !kept ||
        threads < 0 || overlap(in, elements * sizeof(elem), out, n * result_bytes) ||
        overlap(filter.mask, flag_bytes, out, n * result_bytes))
        return RUNGS_BAD_ARGUMENT;

    select_job job = {in, out, .streaming = n * result_bytes >= STREAMING_BYTES, indices,
                      .mask = filter.mask};
    job.rule = !is_by_mask(filter) ? BY_RANGE : filter.by == RUNGS_BY_BITS ? BY_BITS : BY_BYTES;
    if (job.rule == BY_RANGE)
        job.range = interval_of(filter, sizeof(elem));
    pipeline plan = {ISA_BEST(TYPED(select_stages)),    &job,
                     reads_elements ? in : filter.mask, job.range.is_empty ? 0 : n,
                     reads_elements ? sizeof(elem) : 1, {0}};
    *kept = pipeline_run(&plan, threads).total;
    return RUNGS_OK;
}

rungs_status TYPED(rungs_select)(const void *in, void *out, uint64_t n, rungs_filter filter,
                                 uint64_t *kept, int threads) {
    return run_selection(in, out, n, filter, false, kept, threads);
}

rungs_status TYPED(rungs_select_indices)(const void *in, uint64_t *out, uint64_t n,
                                         rungs_filter filter, uint64_t *kept, int threads) {
    return run_selection(in, out, n, filter, true, kept, threads);
}

typedef struct marking {
    select_job job;
    uint64_t n, piece_size;
} marking;

static void mark_piece(void *context, uint64_t index) {
    const marking *work = context;
    ISA_BEST(TYPED(range_marker))->mark(&work->job, span_piece(work->n, work->piece_size, index));
}

rungs_status TYPED(rungs_range_bitmap)(const void *in, uint8_t *bits, uint64_t n,
                                       rungs_filter filter, int threads) {
    uint64_t bytes = n * sizeof(elem), bitmap_bytes = ceil_div(n, 8);
    if (is_by_mask(filter) || !filter_suits(filter, sizeof(elem)) ||
        !is_array(in, n, sizeof(elem)) || !is_array(bits, bitmap_bytes, 1) || threads < 0 ||
        overlap(in, bytes, bits, bitmap_bytes))
        return RUNGS_BAD_ARGUMENT;

    marking work = {{in, bits, .range = interval_of(filter, sizeof(elem))},
                    n,
                    chunk_bytes_for(bytes) / sizeof(elem)};
    if (!work.job.range.is_empty)
        team_share(&(piecework){mark_piece, &work, ceil_div(n, work.piece_size), bytes}, threads);
    else if (n)
        memset(bits, 0, bitmap_bytes);
    return RUNGS_OK;
}
