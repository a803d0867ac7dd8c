/* A line is one masked vector addition: widen the deltas, and add the base in the words that the
 * mask names (cpu/bdi/lines.h). That is why the proposal could decompress in a single cycle.
 *
 * Work n, depth n/w. On mixed data, mispredicting each line's encoding limits it. */
#define SIMD_BYTES 32
#include "cpu/bdi/groups.h"
#include "cpu/runtime/rung.h"

SIMD static rungs_status run(const rungs_call *call) {
    rungs_bdi_decode_args args = call->bdi_decode;
    uint64_t groups = frame_groups(args.n, args.line), bytes = FRAME_GROUP_LINES * args.line;
    bool sound = bdi_frame_is_sound(args.stream, args.words, args.n, args.line);
    group_buffer spare;
    for (uint64_t group = 0; sound && group < groups; group++) {
        uint64_t first = group * bytes;
        bool is_short = first + bytes > args.n;
        uint8_t *lines = is_short ? (uint8_t *)spare.words : args.out + first;
        sound =
            WITH_LINE_SIZE(args.line, unpack_group, args.stream, args.words, group, groups, lines);
        if (sound && is_short)
            memcpy(args.out + first, lines, args.n - first);
    }
    *args.status = sound ? RUNGS_OK : RUNGS_DAMAGED_INPUT;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "bdi-decode",
    .name = "cpu/avx2",
    .idea = "Widen a line's deltas, and add the base under a mask.",
    .work = "n",
    .depth = "n/w",
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
