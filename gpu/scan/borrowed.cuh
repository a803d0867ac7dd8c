// The lower scan rungs, for the ladders that are built on them.
#pragma once

#include "gpu/runtime/launch.cuh"
#include "rungs_plugin.h"

extern OFFERED const rungs_rung naive_scan_sum_u32, work_efficient_scan_sum_u32,
    shared_scan_sum_u32;
extern OFFERED const rungs_rung work_efficient_scan_sum_u64, shared_scan_sum_u64;

// An inclusive sum by one of those rungs, with the calling rung's block size and stream.
class BorrowedScan {
  public:
    BorrowedScan(Scratch &scratch, const rungs_rung &scan, const rungs_call *caller, uint64_t n)
        : scan_(scan), call_(*caller) {
        call_.scan = {nullptr, nullptr, n, RUNGS_INCLUSIVE};
        call_.scratch_bytes = scan.scratch_bytes ? scan.scratch_bytes(&call_) : 0;
        call_.scratch = scratch.take<char>(call_.scratch_bytes);
    }

    void run(const void *in, void *out) {
        call_.scan.in = in;
        call_.scan.out = out;
        scan_.run(&call_);
    }

  private:
    const rungs_rung &scan_;
    rungs_call call_;
};

// Flags, and their running count: the first two steps of compaction and of run-length coding.
struct FlagsAndRanks {
    uint32_t *flags, *ranks;
    BorrowedScan scan;

    FlagsAndRanks(Scratch &scratch, const rungs_rung &by, const rungs_call *call, uint64_t n)
        : flags(scratch.take<uint32_t>(n)), ranks(scratch.take<uint32_t>(n)),
          scan(scratch, by, call, n) {}

    static const char *refuses(uint64_t n) {
        return n > UINT32_MAX ? "it counts in 32 bits, so it takes fewer than 2^32 elements"
                              : nullptr;
    }
};
