// Scan as a pass (gpu/pass.cuh): what a warp does with its slice.
#pragma once

#include "gpu/operator.cuh"
#include "gpu/pass.cuh"

namespace {

struct ScanPass : Pass<elem, CarryOp> {
    elem *out;
    rungs_scan_kind kind;

    __device__ static elem padding() { return identity(); }

    // Where order does not matter, the lanes need meet only once.
    __device__ carry reduce(const Slice<elem> &slice) const {
        elem total = identity();
#pragma unroll 2
        for (int row = 0; row < slice.rows(); row++) {
            elem own = fold<ElemOp>(slice.vector(row));
            total = combine(total, ORDER_MATTERS ? warp_reduce<ElemOp>(own) : own);
        }
        return widen(ORDER_MATTERS ? total : warp_reduce<ElemOp>(total));
    }

    // The slice's own prefixes are built apart from `before`, in which small floats would be lost.
    __device__ void finish(const Slice<elem> &slice, carry before, carry) const {
        const elem before_slice = narrow(before);
        elem before_row = identity();
#pragma unroll 2
        for (int row = 0; row < slice.rows(); row++) {
            Vector<elem> vector = slice.vector(row);
            Scanned<elem> in_row = warp_scan<ElemOp>(fold<ElemOp>(vector));
            elem running = combine(before_row, in_row.before);
#pragma unroll
            for (elem &item : vector.item) {
                elem with_item = combine(running, item);
                item = combine(before_slice, kind == RUNGS_EXCLUSIVE ? running : with_item);
                running = with_item;
            }
            store_vector(out + slice.first + slice.place(row), slice.count - slice.place(row),
                         vector);
            before_row = combine(before_row, in_row.total);
        }
    }
};

} // namespace
