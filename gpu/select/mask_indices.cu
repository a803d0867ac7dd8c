#include "gpu/select/mask_indices.cuh"

#include "gpu/select/indices_pass.cuh"

size_t rungs_cuda_select_scratch(uint64_t) {
    return scratch_bytes_of<pipeline::Mailboxes>();
}

rungs_status select_indices_by_mask(uint64_t *out, uint64_t n, rungs_filter filter, uint64_t *kept,
                                    void *scratch, rungs_stream stream) {
    if (filter.by == RUNGS_BY_BYTES)
        return select_indices<uint8_t, BY_BYTES>({{nullptr, n}, filter.mask, {}, kept}, out,
                                                 scratch, stream);
    return select_indices<uint8_t, BY_BITS>({{nullptr, n}, filter.mask, {}, kept}, out, scratch,
                                            stream);
}
