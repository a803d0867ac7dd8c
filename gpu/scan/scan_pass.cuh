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

    // Whole, aligned rows go straight out. Others go back to the slice, to be stored from there.
    __device__ void finish(const Slice<elem> &slice, carry before, carry) const {
        elem *to = out + slice.first;
        if (sizeof(Vector<elem>) == 16 && slice.count % slice.ROW_ITEMS == 0 &&
            reinterpret_cast<uintptr_t>(out) % SECTOR_BYTES == 0) {
            scan(slice, narrow(before),
                 [=](int at, const Vector<elem> &vector) { store_whole_vector(to + at, vector); });
        } else {
            scan(slice, narrow(before), [&](int at, const Vector<elem> &vector) {
                store_whole_vector(slice.items + at, vector);
            });
            store_slice(to, slice);
        }
    }

  private:
    // Prefixes that round are built apart from `before`, in which small values would be lost.
    template <class Store>
    __device__ void scan(const Slice<elem> &slice, elem before, Store store) const {
        elem before_row = OPERATOR_ROUNDS ? identity() : before;
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            Vector<elem> vector = slice.vector(row);
            Scanned<elem> in_row = warp_scan<ElemOp>(fold<ElemOp>(vector));
            elem running = combine(before_row, in_row.before);
#pragma unroll
            for (elem &item : vector.item) {
                elem with_item = combine(running, item);
                item = kind == RUNGS_EXCLUSIVE ? running : with_item;
                item = OPERATOR_ROUNDS ? combine(before, item) : item;
                running = with_item;
            }
            if (HAS_TWO_ZEROS && row == 0 && kind == RUNGS_EXCLUSIVE &&
                slice.first + lane_index() == 0)
                vector.item[0] = of_nothing();
            store(slice.place(row), vector);
            before_row = combine(before_row, in_row.total);
        }
    }
};

} // namespace
