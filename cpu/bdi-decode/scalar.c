/* Walk the records in order, and add each delta to zero or to the base, a word at a time
 * (core/bdi_line.h). Every length is checked before the words behind it are read.
 *
 * Work n, depth n. Instructions limit it. */
#include "core/bdi_stream.h"
#include "rungs_plugin.h"

FRAME_INLINE bool decode(rungs_bdi_decode_args args, int size) {
    uint64_t groups = frame_groups(args.n, args.line), at = frame_entry_at(groups), first = 0;
    for (uint64_t group = 0; group < groups; group++) {
        const uint32_t *entry = args.stream + frame_entry_at(group);
        uint32_t checksum = 0;
        if (frame_get(entry + FRAME_OFFSET_AT, 0, 8) != at)
            return false;
        for (uint32_t i = 0; i < FRAME_GROUP_LINES; i++, first += args.line) {
            uint32_t code = frame_code_of(entry, i), line[FRAME_MAX_LINE_WORDS];
            if (code > BDI_RAW || bdi_record_words(code, size) > args.words - at)
                return false;
            checksum += frame_placed_code(code, i) + bdi_unpack(code, args.stream + at, size, line);
            frame_store_line(args.out, args.n, first, size, line);
            at += bdi_record_words(code, size);
        }
        if (checksum != entry[FRAME_CHECKSUM_AT])
            return false;
    }
    return at == args.words;
}

static rungs_status run(const rungs_call *call) {
    rungs_bdi_decode_args args = call->bdi_decode;
    bool sound = bdi_frame_is_sound(args.stream, args.words, args.n, args.line) &&
                 (args.line == 64 ? decode(args, 16) : decode(args, 8));
    *args.status = sound ? RUNGS_OK : RUNGS_DAMAGED_INPUT;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "bdi-decode",
    .name = "cpu/scalar",
    .idea = "Walk the records, adding each delta to zero or to the base.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
