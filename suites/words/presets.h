/* What the declarations of the FPC and C-Pack problems share. */
#ifndef RUNGS_SUITES_WORDS_PRESETS_H
#define RUNGS_SUITES_WORDS_PRESETS_H

#include "suites/lines/cases.h"
#include "suites/words/reference.h"

/* clang-format off */
#define WORD_PRESETS                                                                               \
    .usual = {"--data patterns --size " USUAL_SIZES, LINES_DATA " --size 2^24"},                   \
    .quick = {"--data patterns --size " QUICK_SIZES, LINES_DATA " --size 2^19"},                   \
    .full = {                                                                                      \
        "--data compressible:50 --size 2^10,2^12,2^14,2^16,2^18,2^20,2^22,2^24,2^20-3,2^20+1",     \
        "--data compressible:50 --size 2^26,2^28 --rung gpu/*,cpu/tuned,cpu/ceiling",              \
        LINES_DATA ",deltas,patterns --size 2^24 --rung gpu/*,cpu/tuned,cpu/ceiling",              \
        "--data compressible:50 --size 2^24 --block all --items all --rung gpu/*"},                \
    .headline = {"--data compressible:50 --size 2^28 --rung gpu/tuned,gpu/ceiling"},               \
    .demo = {"--data compressible:50 --size 2^24"},                                                \
    .check_large = {"--data compressible:10 --size 2^31,5368709121 " USUAL_KNOBS},                 \
    .survey = {"--data uniform,zipf,image,keep:0..100,runs:1..16384",                              \
               "--data pointers,narrow,deltas,patterns,compressible:0..100"},                      \
    .apply = {"--size 2^10"}

#define WORD_CHECK_LINES                                                                           \
    "--data patterns --size " EDGE_SIZES,                                                          \
    "--data deltas,pointers,narrow,uniform,constant,keep:0,keep:1,zipf --size 70001,2^20+3",       \
    "--data patterns --size 1,33,10007,300007 --offset 1,2,3,4 " USUAL_KNOBS,                      \
    "--data patterns --size 2^21+5 --repeat 3 " USUAL_KNOBS,                                       \
    "--data compressible:70 --size 2^24+5 --rung */tuned " USUAL_KNOBS
#define WORD_DAMAGE_LINES                                                                          \
    "--data patterns,uniform --damage " DAMAGES " --size 0,1,2049,70001,2^19+3 " USUAL_KNOBS

#define WORD_QUICK_CHECK_LINES                                                                     \
    "--data patterns --size " FEW_EDGE_SIZES,                                                      \
    "--data patterns,uniform,keep:0 --size 2048,10007 --offset 0,1 " USUAL_KNOBS
#define WORD_QUICK_DAMAGE_LINES "--data patterns --damage " DAMAGES " --size 1,10007 " USUAL_KNOBS

#define WORD_ENCODING_PROBLEM                                                                      \
    .parameters = {ENCODER_PACKED_PARAMETER},                                                      \
    ENCODING_PROBLEM,                                                                              \
    .presets = {WORD_PRESETS, .check = {WORD_CHECK_LINES}, .check_quick = {WORD_QUICK_CHECK_LINES}}
#define WORD_DECODING_PROBLEM                                                                      \
    .parameters = {DECODER_PACKED_PARAMETER, DAMAGE_PARAMETER},                                    \
    DECODING_PROBLEM,                                                                              \
    .presets = {WORD_PRESETS,                                                                      \
                .check = {WORD_CHECK_LINES, WORD_DAMAGE_LINES},                                    \
                .check_quick = {WORD_QUICK_CHECK_LINES, WORD_QUICK_DAMAGE_LINES}}
/* clang-format on */

#endif
