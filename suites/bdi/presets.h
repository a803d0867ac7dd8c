/* What the declarations of the three BDI problems share. */
#ifndef RUNGS_SUITES_BDI_PRESETS_H
#define RUNGS_SUITES_BDI_PRESETS_H

#include "suites/bdi/reference.h"
#include "suites/lines/cases.h"

/* clang-format off */
#define BDI_LINE_PARAMETER {"line", "the bytes in a cache line; by default 64", NULL, "32,64"}

/* Makes every encoding, and lines that only just fit one or only just fail to. */
#define EVERY_ENCODING "--data deltas --line 32,64"

#define BDI_CODEC_PRESETS                                                                          \
    .usual = {"--data pointers --size " USUAL_SIZES, LINES_DATA " --size 2^24"},                   \
    .quick = {"--data pointers --size " QUICK_SIZES, LINES_DATA " --size 2^19"},                   \
    .full = {                                                                                      \
        "--data pointers --size " FULL_SIZES "," AWKWARD_SIZES,                                    \
        "--data pointers --size 2^28 --rung gpu/*,cpu/tuned,cpu/ceiling",                          \
        LINES_DATA ",deltas --line 32,64 --size 2^24",                                             \
        "--data pointers --size 2^24 --block all --items all --threads all",                       \
        "--data pointers --size " USUAL_SIZES " --scope end-to-end --rung */tuned"},               \
    .headline = {"--data pointers,deltas --size 2^28 --rung gpu/tuned,gpu/ceiling"}

#define BDI_OTHER_PRESETS                                                                          \
    .demo = {"--data narrow --size 2^26"},                                                         \
    .check_large = {"--data compressible:10 --size 2^31,5368709121 " USUAL_KNOBS},                 \
    .survey = {"--line 32,64", "--line 32,64 --data pointers,narrow,deltas,compressible:0..100"},  \
    .apply = {"--size 2^10"}

#define BDI_CHECK_LINES                                                                            \
    EVERY_ENCODING " --size " EDGE_SIZES,                                                          \
    "--data pointers,narrow,uniform,constant,keep:0,keep:1 --line 32,64 --size 70001,2^20+3",      \
    EVERY_ENCODING " --size 1,33,10007,300007 --offset 1,2,3,4 " USUAL_KNOBS,                      \
    EVERY_ENCODING " --size 2^21+5 --repeat 3 " USUAL_KNOBS,                                       \
    "--data compressible:70 --size 2^25+5 --rung */tuned,gpu/assist-warps " USUAL_KNOBS,           \
    "--data deltas --size 2^19+3 --repeat 100 --block 32 --items 16 --rung */tuned " USUAL_KNOBS
#define BDI_DAMAGE_LINES                                                                           \
    EVERY_ENCODING " --damage " DAMAGES " --size 0,1,2049,70001,2^20+3 " USUAL_KNOBS

#define BDI_QUICK_CHECK_LINES                                                                      \
    EVERY_ENCODING " --size " FEW_EDGE_SIZES,                                                      \
    "--data deltas,uniform,keep:0 --size 2048,10007 --offset 0,1 " USUAL_KNOBS,                    \
    "--data deltas --size 70001 --repeat 3 " USUAL_KNOBS
#define BDI_QUICK_DAMAGE_LINES                                                                     \
    "--data deltas --damage " DAMAGES " --size 1,10007 " USUAL_KNOBS
/* clang-format on */

#endif
