// Splits the keys by each bit in turn, lowest first. A split is two compactions at once: the keys
// with a 0 go first and those with a 1 after them, each in the order that they had. One scan of the
// ones (gpu/scan/shared.cu) gives both their places.
//
// Work O(bn) and depth O(b log n), for keys of b bits. Every bit costs several trips through
// memory.
#include "gpu/scan/borrowed.cuh"
#include "gpu/sort/columns.cuh"

namespace {

__global__ void flag_ones(const key_bits *keys, uint64_t n, int bit, uint32_t *flags) {
    uint64_t i = thread_index();
    if (i < n)
        flags[i] = digit_of(keys[i], bit, 1);
}

// The scan is inclusive: ones[i] counts the ones up to and including key i.
__global__ void split(Columns from, Columns to, uint64_t n, int bit, const uint32_t *ones) {
    uint64_t i = thread_index();
    if (i >= n)
        return;
    uint64_t zeros = n - ones[n - 1];
    uint64_t place = digit_of(from.keys[i], bit, 1) ? zeros + ones[i] - 1 : i - ones[i];
    to.keys[place] = from.keys[i];
    if (from.values)
        to.values[place] = from.values[i];
}

struct Work : Passes, FlagsAndRanks {
    Work(Scratch &scratch, const rungs_call *call)
        : Passes(scratch, call), FlagsAndRanks(scratch, shared_scan_sum_u32, call, n) {}
};

rungs_status run(const rungs_call *call) {
    Scratch scratch(call->scratch);
    Work work(scratch, call);
    const int block = rungs_knob_value(call, "block");
    const unsigned blocks = blocks_for(work.n, block);

    for (int bit = 0; bit < KEY_BITS; bit++) {
        const Columns from = work.from(bit), to = work.to(bit);
        flag_ones<<<blocks, block, 0, call->stream>>>(from.keys, work.n, bit, work.flags);
        work.scan.run(work.flags, work.ranks);
        split<<<blocks, block, 0, call->stream>>>(from, to, work.n, bit, work.ranks);
    }
    return launch_status();
}

const rungs_rung rung = {
    .problem = "sort",
    .name = "gpu/naive",
    .variant = RUNGS_VARIANT,
    .idea = "Splits the keys by one bit at a time, with a scan for each bit.",
    .work = "O(bn)",
    .depth = "O(b log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .refuses = Passes::refuses,
    .scratch_bytes = [](const rungs_call *call) { return scratch_bytes_of<Work>(call); },
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
