/* What the three BDI problems share: parameters, the first buffers, and presets. */
#ifndef RUNGS_SUITES_BDI_H
#define RUNGS_SUITES_BDI_H

#include "model/problem.h"
#include "suites/bdi/reference.h"
#include "suites/sizes.h"

/* The dataset, a line_choice for each of its lines, and its stream. Each problem adds its own. */
enum { BYTES, CHOICES, STREAM, FIRST_OWN_BUFFER };

/* Settles --line, and declares the three buffers as private ones. Returns the bytes in a line. */
uint32_t settle_stream(bench_case *job);

/* Fills the choices and the stream, and notes both ratios and the mix of encodings. */
void make_stream(bench_case *job, uint32_t line);

/* Does to the stream what --damage says. False if that is nothing. */
bool damage_stream(bench_case *job);
bool damage_is_wanted(const bench_case *job);

/* Sets a status buffer's expected value, and notes an error. */
void expect_status(bench_case *job, buffer *status, bool damaged);

/* clang-format off */
#define BDI_LINE_PARAMETER {"line", "the bytes in a cache line; by default 64", NULL, "32,64"}
#define BDI_DAMAGES "header,offset,code,record,cut,stub,extra"
#define BDI_DAMAGE_PARAMETER                                                                       \
    {"damage", "spoil the stream, so that the right answer is an error", "none", "none," BDI_DAMAGES}
#define BDI_INPUT {.types = RUNGS_TYPE_BIT(RUNGS_TYPE_COUNT) - RUNGS_TYPE_BIT(RUNGS_U8), .usual_type = RUNGS_U8, .as_bytes = true}

#define BDI_DATA "--data pointers,narrow,compressible:50,uniform"
/* Makes every encoding, and lines that only just fit one or only just fail to. */
#define EVERY_ENCODING "--data deltas --line 32,64"

#define BDI_CODEC_PRESETS                                                                          \
    [PRESET_USUAL] = LINES("--data pointers --size " USUAL_SIZES, BDI_DATA " --size 2^24"),        \
    [PRESET_QUICK] = LINES("--data pointers --size " QUICK_SIZES, BDI_DATA " --size 2^19"),        \
    [PRESET_FULL] = LINES(                                                                         \
        "--data pointers --size " FULL_SIZES "," AWKWARD_SIZES,                                    \
        "--data pointers --size 2^28 --rung gpu/*,cpu/tuned,cpu/ceiling",                          \
        BDI_DATA ",deltas --line 32,64 --size 2^24",                                               \
        "--data pointers --size 2^24 --block all --items all --threads all",                       \
        "--data pointers --size " USUAL_SIZES " --scope end-to-end --rung */tuned"),               \
    [PRESET_HEADLINE] = LINES("--data pointers --size 2^28 --rung gpu/tuned,gpu/ceiling")

#define BDI_OTHER_PRESETS                                                                          \
    [PRESET_DEMO] = LINES("--data narrow --size 2^26"),                                            \
    [PRESET_CHECK_LARGE] = LINES("--data compressible:10 --size 2^31,5368709121 " USUAL_KNOBS),   \
    [PRESET_APPLY] = LINES("--size 2^10")

#define BDI_CHECK_LINES                                                                            \
    EVERY_ENCODING " --size " EDGE_SIZES,                                                          \
    "--data pointers,narrow,uniform,constant,keep:0,keep:1 --line 32,64 --size 70001,2^20+3",      \
    EVERY_ENCODING " --size 1,33,10007,300007 --offset 1,2,3,4 " USUAL_KNOBS,                      \
    EVERY_ENCODING " --size 2^21+5 --repeat 3 " USUAL_KNOBS,                                       \
    "--data compressible:70 --size 2^25+5 --rung */tuned,gpu/assist-warps " USUAL_KNOBS,           \
    "--data deltas --size 2^19+3 --repeat 100 --block 32 --items 16 --rung */tuned " USUAL_KNOBS
#define BDI_DAMAGE_LINES                                                                           \
    EVERY_ENCODING " --damage " BDI_DAMAGES " --size 0,1,2049,70001,2^20+3 " USUAL_KNOBS

#define BDI_QUICK_CHECK_LINES                                                                      \
    EVERY_ENCODING " --size " FEW_EDGE_SIZES,                                                      \
    "--data deltas,uniform,keep:0 --size 2048,10007 --offset 0,1 " USUAL_KNOBS,                    \
    "--data deltas --size 70001 --repeat 3 " USUAL_KNOBS
#define BDI_QUICK_DAMAGE_LINES                                                                     \
    "--data deltas --damage " BDI_DAMAGES " --size 1,10007 " USUAL_KNOBS
/* clang-format on */

#endif
