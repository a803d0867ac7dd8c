// A thread for each line runs the CPU's scalar code. Lines are measured, their lengths are scanned
// to find where each record goes, and then they are packed (gpu/lines/two_passes.cuh).
//
// Work O(n), depth O(log n). Every line is read and coded twice, and neighbouring threads read and
// write a whole line apart, so each access of a warp touches many cache lines.
#include "gpu/lines/two_passes.cuh"
#include "gpu/words/codec.cuh"

namespace {

struct ThreadForEachLine : WordCodec {
    __device__ static uint32_t choose(const line_encode_args &args, uint64_t group) {
        uint32_t line[SIZE];
        frame_load_line(args.in, args.n, first_byte_of(group, lane_index(), SIZE), SIZE, line);
        return measure_line(line);
    }

    __device__ static uint32_t pack(const line_encode_args &args, uint64_t group, uint32_t code,
                                    uint32_t *record) {
        uint32_t line[SIZE];
        frame_load_line(args.in, args.n, first_byte_of(group, lane_index(), SIZE), SIZE, line);
        uint32_t spare[RECORD_REACH];
        turn_into_record(line, spare, 1);
        return store_record(code, line, record);
    }
};

const rungs_rung rung = {
    .problem = RUNGS_VARIANT "-encode",
    .name = "gpu/naive",
    .idea = "A thread for each line: measure, scan the lengths, then pack.",
    .work = "O(n)",
    .depth = "O(log n)",
    .knobs = {RUNGS_KNOB_BLOCK(256)},
    .scratch_bytes = TwoPasses::scratch_bytes,
    .run = TwoPasses::run<ThreadForEachLine>,
};
RUNGS_REGISTER(rung)

} // namespace
