/* For each line, try the encodings from the smallest up, a word at a time (core/bdi_line.h), and
 * append the record of the first that fits.
 *
 * Work n, depth n. Instructions limit it: a line that fits nothing has been tested six times. */
#include "core/bdi_stream.h"
#include "rungs_plugin.h"

FRAME_INLINE uint64_t encode(rungs_bdi_encode_args args, int size) {
    uint64_t groups = frame_groups(args.n, args.line), end = frame_entry_at(groups), first = 0;
    for (uint64_t group = 0; group < groups; group++) {
        uint32_t *entry =
            memset(args.stream + frame_entry_at(group), 0, FRAME_ENTRY_WORDS * sizeof *entry);
        frame_put(entry + FRAME_OFFSET_AT, 0, 8, end);
        for (uint32_t i = 0; i < FRAME_GROUP_LINES; i++, first += args.line) {
            uint32_t line[FRAME_MAX_LINE_WORDS];
            frame_load_line(args.in, args.n, first, size, line);
            uint32_t code = bdi_choose(line, size), placed = frame_placed_code(code, i);
            entry[FRAME_CODES_AT + i / FRAME_CODES_PER_WORD] |= placed;
            entry[FRAME_CHECKSUM_AT] += placed + bdi_pack(code, line, size, args.stream + end);
            end += bdi_record_words(code, size);
        }
    }
    return end;
}

static rungs_status run(const rungs_call *call) {
    rungs_bdi_encode_args args = call->bdi_encode;
    bdi_write_header(args.stream, args.n, args.line);
    *args.words = args.line == 64 ? encode(args, 16) : encode(args, 8);
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "bdi-encode",
    .name = "cpu/scalar",
    .idea = "Try each encoding on each line, a word at a time, and append the smallest.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
