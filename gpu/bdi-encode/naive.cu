// A thread for each line runs the CPU's scalar code. Lines are measured, their lengths are scanned
// to find where each record goes, and then they are packed (gpu/lines/two_passes.cuh).
//
// Work O(n), depth O(log n). The input is read twice, and neighbouring threads read and write a
// whole line apart, so each access of a warp touches many cache lines.
#include "gpu/bdi/group.cuh"
#include "gpu/lines/two_passes.cuh"

namespace {

template <int SIZE>
struct ThreadForEachLine : Bdi<SIZE> {
    __device__ static uint32_t choose(const rungs_bdi_encode_args &args, uint64_t group) {
        uint32_t line[SIZE];
        frame_load_line(args.in, args.n, first_byte_of(group, lane_index(), SIZE), SIZE, line);
        return bdi_choose(line, SIZE);
    }

    __device__ static uint32_t pack(const rungs_bdi_encode_args &args, uint64_t group,
                                    uint32_t code, uint32_t *record) {
        uint32_t line[SIZE];
        frame_load_line(args.in, args.n, first_byte_of(group, lane_index(), SIZE), SIZE, line);
        return bdi_pack(code, line, SIZE, record);
    }
};

rungs_status run(const rungs_call *call) {
    return call->bdi_encode.line == 64 ? TwoPasses::run<ThreadForEachLine<16>>(call)
                                       : TwoPasses::run<ThreadForEachLine<8>>(call);
}

const rungs_rung rung = {
    .problem = "bdi-encode",
    .name = "gpu/naive",
    .idea = "A thread for each line: measure, scan the lengths, then pack.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .scratch_bytes = TwoPasses::scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
