/* For each line, give every word its shortest code (core/codecs/), and append the codes to the
 * stream, or the line itself if they would be no shorter (core/word_record.h).
 *
 * Work n, depth n. Instructions limit it: every word is tested against every pattern. */
#include "suites/words/codec.h"

#include "core/word_group.h"

static rungs_status run(const rungs_call *call) {
    line_encode_args args = *RUNGS_ARGUMENTS(line_encode_args, call);
    uint64_t groups = frame_groups(args.n, LINE_BYTES), end = frame_entry_at(groups);
    frame_write_header(CODEC_MAGIC, args.stream, args.n, LINE_BYTES);
    for (uint64_t group = 0; group < groups; group++)
        end = encode_group(args, group, end);
    *args.words = end;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = RUNGS_VARIANT "-encode",
    .name = "cpu/scalar",
    .idea = "Give each word its shortest code, and append the bits.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
