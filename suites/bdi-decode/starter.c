/* A BDI decoder to start from. It reports a damaged stream.
 * Outputs arrive full of junk, and any length may be 0. */
/* The stream's layout, and the coding of one line. `rungs new --headers DIR` writes it out. */
#include "core/bdi_stream.h"
#include "rungs_plugin.h"

/* False if the group is damaged. Nothing outside the stream is read. */
static bool decode_group(rungs_bdi_decode_args args, uint64_t group, uint64_t groups) {
    const uint32_t *entry = args.stream + bdi_entry_at(group);
    bdi_extent left = bdi_extent_of(args.stream, args.words, group, groups);
    uint32_t checksum = 0, line[BDI_MAX_LINE_WORDS] = {0};
    int size = args.line / 4;
    if (!bdi_extent_is_inside(left, args.words))
        return false;
    for (uint32_t i = 0; i < BDI_GROUP_LINES; i++) {
        uint32_t code = bdi_code_of(entry, i), words = bdi_record_words(code, size);
        if (code > BDI_RAW || words > left.end - left.begin)
            return false;
        checksum +=
            bdi_placed_code(code, i) + bdi_unpack(code, args.stream + left.begin, size, line);
        left.begin += words;
        bdi_store_line(args.out, args.n, (group * BDI_GROUP_LINES + i) * args.line, size, line);
    }
    return left.begin == left.end && checksum == entry[BDI_CHECKSUM_AT];
}

static rungs_status run(const rungs_call *call) {
    const rungs_bdi_decode_args args = call->bdi_decode;
    uint64_t groups = bdi_groups(args.n, args.line);
    bool sound = bdi_frame_is_sound(args.stream, args.words, args.n, args.line);
    for (uint64_t group = 0; sound && group < groups; group++)
        sound = decode_group(args, group, groups);
    *args.status = sound ? RUNGS_OK : RUNGS_DAMAGED_INPUT;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "bdi-decode",
    .name = "cpu/starter",
    .idea = "One loop decodes each line in turn.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
