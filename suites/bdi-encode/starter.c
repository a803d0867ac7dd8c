/* A BDI encoder to start from: a header, a directory of groups of lines, and their records.
 * Outputs arrive full of junk, and any length may be 0. */
/* The stream's layout, and the coding of one line. `rungs new --headers DIR` writes it out. */
#include "core/bdi_stream.h"
#include "rungs_plugin.h"

/* Writes the group's directory entry, and its records from word `at`. Returns where they end. */
static uint64_t encode_group(rungs_bdi_encode_args args, uint64_t group, uint64_t at) {
    uint32_t entry[BDI_ENTRY_WORDS] = {0}, line[BDI_MAX_LINE_WORDS] = {0};
    int size = args.line / 4;
    bdi_put(entry + BDI_OFFSET_AT, 0, 8, at);
    for (uint32_t i = 0; i < BDI_GROUP_LINES; i++) {
        bdi_load_line(args.in, args.n, (group * BDI_GROUP_LINES + i) * args.line, size, line);
        uint32_t code = bdi_choose(line, size), placed = bdi_placed_code(code, i);
        entry[BDI_CODES_AT + i / BDI_CODES_PER_WORD] |= placed;
        entry[BDI_CHECKSUM_AT] += placed + bdi_pack(code, line, size, args.stream + at);
        at += bdi_record_words(code, size);
    }
    bdi_copy(entry, args.stream + bdi_entry_at(group), BDI_ENTRY_WORDS);
    return at;
}

static rungs_status run(const rungs_call *call) {
    const rungs_bdi_encode_args args = call->bdi_encode;
    uint64_t groups = bdi_groups(args.n, args.line), at = bdi_entry_at(groups);
    bdi_write_header(args.stream, args.n, args.line);
    for (uint64_t group = 0; group < groups; group++)
        at = encode_group(args, group, at);
    *args.words = at;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "bdi-encode",
    .name = "cpu/starter",
    .idea = "One loop encodes each line in turn.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
