// Selecting the elements themselves, as a pass. Compaction is this, with every value but zero for
// its range.
#pragma once

#include "gpu/passes/packing.cuh"
#include "gpu/passes/pipeline.cuh"
#include "gpu/select/selection.cuh"

namespace {

template <class T, Rule RULE>
struct ValuesPass : Selection<T, RULE> {
    T *out;

    // Packs the slice in place while counting, so that finishing is a plain copy.
    __device__ uint64_t reduce(const Slice<T> &slice) const {
        constexpr int ROWS = Ranks<T>::ROWS;
        this->prepare_flags(slice);
        int packed = 0;
#pragma unroll
        for (int done = 0; done < slice.rows(); done += ROWS) {
            Vector<T> own[ROWS];
            uint32_t keepers[ROWS] = {};
#pragma unroll
            for (int row = 0; row < ROWS && done + row < slice.rows(); row++) {
                own[row] = slice.vector(done + row);
                keepers[row] = this->keepers(slice, done + row);
            }
            const Ranks<T> ranks(keepers);
            __syncwarp();
#pragma unroll
            for (int row = 0; row < ROWS && done + row < slice.rows(); row++)
                store_kept(slice.items + packed + ranks.first[row], own[row].item, keepers[row]);
            packed += ranks.total;
        }
        return packed;
    }

    __device__ void finish(const Slice<T> &slice, uint64_t before, uint64_t own) const {
        store_items(out + before, slice.items, static_cast<int>(own));
    }
};

template <class T, Rule RULE>
rungs_status select_values(const Selection<T, RULE> &selection, void *out, void *scratch,
                           cudaStream_t stream) {
    using P = ValuesPass<T, RULE>;
    Scratch pieces(scratch);
    return pipeline::run<pipeline::FittedShape<P, 16, 7, 2>>(P{selection, static_cast<T *>(out)},
                                                             pipeline::Mailboxes(pieces), stream);
}

} // namespace
