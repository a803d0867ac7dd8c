#include "core/element.h"
#include "gpu/runtime/library.cuh"
#include "gpu/select/indices_pass.cuh"
#include "gpu/select/mask_indices.cuh"
#include "gpu/select/values_pass.cuh"

namespace {

rungs_status check_selection(ArrayArgument in, ArrayArgument out, rungs_filter filter,
                             const uint64_t *kept, const void *scratch, size_t scratch_bytes) {
    if (!filter_suits(filter, sizeof(elem)))
        return RUNGS_BAD_ARGUMENT;
    return check_arguments({in, out, {filter.mask, mask_bytes(filter, out.count)}, {kept, 1}},
                           scratch, scratch_bytes, rungs_cuda_select_scratch(out.count));
}

template <Rule RULE>
Selection<elem, RULE> selection_of(const void *in, uint64_t n, rungs_filter filter,
                                   uint64_t *kept) {
    const interval range = RULE == BY_RANGE ? interval_of(filter, sizeof(elem)) : interval{};
    return {{static_cast<const elem *>(in), range.is_empty ? 0 : n}, filter.mask, range, kept};
}

constexpr int MARKING_THREADS = 256, MARKING_LOADS = 8;

// A warp votes on MARKING_LOADS words of the bitmap, and each of its lanes then stores one byte.
__global__ void mark_range(const elem *in, uint8_t *bits, uint64_t n, interval range) {
    const uint64_t first = (thread_index() - lane_index()) * MARKING_LOADS;
    elem own[MARKING_LOADS];
#pragma unroll
    for (int k = 0; k < MARKING_LOADS; k++)
        own[k] = in[min_u64(first + k * WARP + lane_index(), n - 1)];
    uint32_t word = 0;
#pragma unroll
    for (int k = 0; k < MARKING_LOADS; k++) {
        const bool is_kept = first + k * WARP + lane_index() < n && !range.is_empty &&
                             interval_holds(range, own[k], sizeof(elem));
        const uint32_t votes = __ballot_sync(ALL_LANES, is_kept);
        word = lane_index() / 4 == k ? votes : word;
    }
    if (first + 8 * lane_index() < n)
        bits[first / 8 + lane_index()] = word >> lane_index() % 4 * 8;
}

} // namespace

rungs_status TYPED(rungs_cuda_select)(const void *in, void *out, uint64_t n, rungs_filter filter,
                                      uint64_t *kept, void *scratch, size_t scratch_bytes,
                                      rungs_stream stream) {
    if (rungs_status refused =
            check_selection({in, n}, {out, n}, filter, kept, scratch, scratch_bytes))
        return refused;
    if (filter.by == RUNGS_BY_BYTES)
        return select_values(selection_of<BY_BYTES>(in, n, filter, kept), out, scratch, stream);
    if (filter.by == RUNGS_BY_BITS)
        return select_values(selection_of<BY_BITS>(in, n, filter, kept), out, scratch, stream);
    return select_values(selection_of<BY_RANGE>(in, n, filter, kept), out, scratch, stream);
}

rungs_status TYPED(rungs_cuda_select_indices)(const void *in, uint64_t *out, uint64_t n,
                                              rungs_filter filter, uint64_t *kept, void *scratch,
                                              size_t scratch_bytes, rungs_stream stream) {
    if (rungs_status refused = check_selection({in, is_by_mask(filter) ? 0 : n}, {out, n}, filter,
                                               kept, scratch, scratch_bytes))
        return refused;
    if (is_by_mask(filter))
        return select_indices_by_mask(out, n, filter, kept, scratch, stream);
    return select_indices(selection_of<BY_RANGE>(in, n, filter, kept), out, scratch, stream);
}

rungs_status TYPED(rungs_cuda_range_bitmap)(const void *in, uint8_t *bits, uint64_t n,
                                            rungs_filter filter, rungs_stream stream) {
    if (is_by_mask(filter) || !filter_suits(filter, sizeof(elem)))
        return RUNGS_BAD_ARGUMENT;
    if (rungs_status refused = check_arguments({{in, n}, {bits, n}}); refused || n == 0)
        return refused;
    const Launch shape = {blocks_for(n, MARKING_THREADS * MARKING_LOADS), MARKING_THREADS, 0,
                          stream};
    return status_of(launch(mark_range, shape, static_cast<const elem *>(in), bits, n,
                            interval_of(filter, sizeof(elem))));
}
