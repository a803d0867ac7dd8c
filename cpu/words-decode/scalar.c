/* Walk the records in order, and read each line's codes one after another (core/word_record.h).
 * Every length is checked before the words behind it are read.
 *
 * Work n, depth n. A code cannot be found until the one before it has been read, so that chain of
 * instructions limits it. */
#include "suites/words/codec.h"

#include "core/word_group.h"

static rungs_status run(const rungs_call *call) {
    line_decode_args args = *RUNGS_ARGUMENTS(line_decode_args, call);
    uint64_t groups = frame_groups(args.n, LINE_BYTES);
    bool sound = frame_is_sound(CODEC_MAGIC, args.stream, args.words, args.n, LINE_BYTES);
    for (uint64_t group = 0; sound && group < groups; group++)
        sound = decode_group(args, group, groups);
    *args.status = sound ? RUNGS_OK : RUNGS_DAMAGED_INPUT;
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = RUNGS_VARIANT "-decode",
    .name = "cpu/scalar",
    .idea = "Walk the records, reading one code after another.",
    .work = "n",
    .depth = "n",
    .run = run,
};
RUNGS_REGISTER(rung)
