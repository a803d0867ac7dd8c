/* Hold a line in registers and test all of its words at once, as the hardware proposal does: one
 * comparison finds the words that are far from zero, and a second whether those are near the first
 * of them (cpu/bdi/lines.h).
 *
 * Work n, depth n/w. On mixed data, mispredicting each line's encoding limits it. */
#define SIMD_BYTES 32
#include "cpu/bdi/groups.h"
#include "cpu/runtime/rung.h"

SIMD static rungs_status run(const rungs_call *call) {
    rungs_bdi_encode_args args = call->bdi_encode;
    uint64_t groups = frame_groups(args.n, args.line), end = frame_entry_at(groups);
    group_buffer spare;
    bdi_write_header(args.stream, args.n, args.line);
    for (uint64_t group = 0; group < groups; group++) {
        const uint8_t *lines = lines_of(args.in, args.n, group, args.line, &spare);
        uint32_t *entry = args.stream + frame_entry_at(group);
        WITH_LINE_SIZE(args.line, choose_group, lines, entry);
        end += WITH_LINE_SIZE(args.line, pack_group, lines, entry, args.stream + end, end);
    }
    *args.words = end;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "bdi-encode",
    .name = "cpu/avx2",
    .idea = "Test every word of a line at once, and narrow the deltas with a shuffle.",
    .work = "n",
    .depth = "n/w",
    .refuses = refuses_without_avx2,
    .run = run,
};
RUNGS_REGISTER(rung)
