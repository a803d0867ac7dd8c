// Compaction is a selection whose range holds every value but zero.
#include "core/element.h"
#include "gpu/runtime/library.cuh"
#include "gpu/select/values_pass.cuh"

rungs_status TYPED(rungs_cuda_compact)(const elem *in, elem *out, uint64_t n, uint64_t *kept,
                                       void *scratch, size_t scratch_bytes, rungs_stream stream) {
    if (rungs_status refused = check_arguments({{in, n}, {out, n}, {kept, 1}}, scratch,
                                               scratch_bytes, rungs_cuda_compact_scratch(n)))
        return refused;
    using Bits = std::conditional_t<sizeof(elem) == 4, uint32_t, uint64_t>;
    const Selection<Bits, BY_RANGE> non_zero = {{reinterpret_cast<const Bits *>(in), n},
                                                nullptr,
                                                non_zero_interval(sizeof(elem), ELEM_IS_FLOAT),
                                                kept};
    return select_values(non_zero, out, scratch, stream);
}
