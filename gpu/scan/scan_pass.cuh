// Scan as a pass (gpu/passes/pass.cuh): what a warp does with its slice.
#pragma once

#include "gpu/device/operator.cuh"
#include "gpu/passes/pass.cuh"

namespace {

struct ScanPass : Pass<elem, CarryOp> {
    elem *out;
    rungs_scan_kind kind;

    __device__ static elem padding() { return identity(); }

    // Where order does not matter, the lanes need meet only once.
    __device__ carry reduce(const Slice<elem> &slice) const {
        elem total = identity();
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            elem own = fold<ElemOp>(slice.vector(row));
            total = combine(total, ORDER_MATTERS ? warp_reduce<ElemOp>(own) : own);
        }
        return widen(ORDER_MATTERS ? total : warp_reduce<ElemOp>(total));
    }

    __device__ void finish(const Slice<elem> &slice, carry before, carry) const {
        elem *to = out + slice.first;
        if (is_vector_aligned(out) && slice.count % slice.ROW_ITEMS == 0)
            scan(slice, narrow(before),
                 [=](int at, const Vector<elem> &vector) { store_whole_vector(to + at, vector); });
        else
            scan(slice, narrow(before), [&](int at, const Vector<elem> &vector) {
                store_items(to + at, slice.count - at, vector);
            });
    }

  private:
    // A float's prefixes are built apart from `before`, in which small values would be lost.
    template <class Store>
    __device__ void scan(const Slice<elem> &slice, elem before, Store store) const {
        elem before_row = ELEM_IS_FLOAT ? identity() : before;
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            Vector<elem> vector = slice.vector(row);
            Scanned<elem> in_row = warp_scan<ElemOp>(fold<ElemOp>(vector));
            elem running = combine(before_row, in_row.before);
#pragma unroll
            for (elem &item : vector.item) {
                elem with_item = combine(running, item);
                item = kind == RUNGS_EXCLUSIVE ? running : with_item;
                item = ELEM_IS_FLOAT ? combine(before, item) : item;
                running = with_item;
            }
            store(slice.place(row), vector);
            before_row = combine(before_row, in_row.total);
        }
    }
};

} // namespace
