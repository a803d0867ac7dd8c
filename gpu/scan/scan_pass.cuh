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
        Working total = WorkingOp::identity();
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            Working own = fold<WorkingOp>(working_row(slice, row));
            total = WorkingOp::combine(total, ORDER_MATTERS ? warp_reduce<WorkingOp>(own) : own);
        }
        return widen(from_working(ORDER_MATTERS ? total : warp_reduce<WorkingOp>(total)));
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
    using Working = WorkingOp::type;

    __device__ static Vector<Working> working_row(const Slice<elem> &slice, int row) {
        const Vector<elem> vector = slice.vector(row);
        Vector<Working> working;
#pragma unroll
        for (int k = 0; k < vector.SIZE; k++)
            working.item[k] = to_working(vector.item[k]);
        return working;
    }

    // Prefixes that round are built apart from `before`, in which small values would be lost.
    template <class Store>
    __device__ void scan(const Slice<elem> &slice, elem before, Store store) const {
        Working before_row = OPERATOR_ROUNDS ? WorkingOp::identity() : to_working(before);
#pragma unroll
        for (int row = 0; row < slice.rows(); row++) {
            const Vector<Working> working = working_row(slice, row);
            Scanned<Working> in_row = warp_scan<WorkingOp>(fold<WorkingOp>(working));
            Working running = WorkingOp::combine(before_row, in_row.before);
            Vector<elem> vector;
#pragma unroll
            for (int k = 0; k < vector.SIZE; k++) {
                Working with_item = WorkingOp::combine(running, working.item[k]);
                elem item = from_working(kind == RUNGS_EXCLUSIVE ? running : with_item);
                vector.item[k] = OPERATOR_ROUNDS ? combine(before, item) : item;
                running = with_item;
            }
            if (HAS_TWO_ZEROS && row == 0 && kind == RUNGS_EXCLUSIVE &&
                slice.first + lane_index() == 0)
                vector.item[0] = of_nothing();
            store(slice.place(row), vector);
            before_row = WorkingOp::combine(before_row, in_row.total);
        }
    }
};

} // namespace
