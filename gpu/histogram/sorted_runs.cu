#include "gpu/histogram/sorted_runs.cuh"

#include <cub/device/device_radix_sort.cuh>

#include "gpu/passes/look_back.cuh"

namespace {

// The total of a stretch is where the last run that ends in it does so.
struct RunLengthsPass : Pass<uint32_t, Max<uint64_t>> {
    // The keys lie in scratch that starts a cache line, so the lead is always 0.
    static constexpr bool TAKES_LEAD = true, LOOKS_AHEAD = true;
    uint32_t counters;
    uint64_t *counts;

    // The position after key i if its run ends there, else 0.
    __device__ uint64_t end_at(const Slice<uint32_t> &slice, int i) const {
        uint64_t after = slice.first + i + 1;
        return i < slice.count && (after == n || slice.items[i] != slice.items[i + 1]) ? after : 0;
    }

    __device__ uint64_t reduce(const Slice<uint32_t> &slice) const {
        uint64_t last_end = 0;
        for (int i = lane_index(); i < slice.count; i += WARP)
            last_end = max_u64(last_end, end_at(slice, i));
        return warp_reduce<Op>(last_end);
    }

    __device__ void finish(const Slice<uint32_t> &slice, uint64_t before, uint64_t own) const {
        for (int i = lane_index(); own && i - lane_index() < slice.count; i += WARP) {
            uint64_t end = end_at(slice, i);
            Scanned<uint64_t> ends = warp_scan<Op>(end);
            if (end && slice.items[i] < counters)
                counts[slice.items[i]] = end - max_u64(before, ends.before);
            before = max_u64(before, ends.total);
        }
    }
};

struct Layout {
    uint64_t n;
    uint32_t counters;
    cub::DoubleBuffer<uint32_t> keys;
    LookBack<RunLengthsPass> look_back;
    size_t sort_bytes = 0;
    void *sort_scratch = nullptr;

    Layout(Scratch &scratch, const rungs_call *call)
        : n(call->histogram.pixels * call->histogram.bins.channels),
          counters(call->histogram.bins.bins * call->histogram.bins.channels),
          keys{scratch.take<uint32_t>(n), scratch.take<uint32_t>(n)}, look_back(scratch, call, n) {
        sort(call->stream);
        sort_scratch = scratch.take<char>(sort_bytes);
    }

    // Only over the bits that a key can have.
    cudaError_t sort(cudaStream_t stream) {
        return cub::DeviceRadixSort::SortKeys(sort_scratch, sort_bytes, keys, n, 0,
                                              32 - __builtin_clz(counters), stream);
    }
};

} // namespace

size_t sorted_runs_scratch_bytes(const rungs_call *call) {
    return scratch_bytes_of<Layout>(call);
}

uint32_t *keys_to_sort(const rungs_call *call) {
    Scratch scratch(call->scratch);
    return Layout(scratch, call).keys.Current();
}

rungs_status count_sorted_runs(const rungs_call *call) {
    Scratch scratch(call->scratch);
    Layout layout(scratch, call);
    if (layout.sort(call->stream) != cudaSuccess)
        return RUNGS_DEVICE_ERROR;
    return layout.look_back.run(
        {{layout.keys.Current(), layout.n}, layout.counters, call->histogram.counts});
}
