/* What rle-encode and rle-decode share: the types, the reference encoder, and the presets. */
#ifndef RUNGS_SUITES_RLE_H
#define RUNGS_SUITES_RLE_H

#include "core/sizes.h"
#include "rungs_problem.h"

#define RLE_TYPE_PARAMETER                                                                         \
    { "type", "the element type; u8 unless given, for a file too", NULL, "u8,u16,u32,u64" }

void narrow_run_dataset(const rungs_case *job, rungs_dataset *dataset);

/* Fills `values` and `lengths`, sets their counts, and notes the number of runs. */
void encode_reference(rungs_case *job, const rungs_buffer *source, rungs_buffer *values,
                      rungs_buffer *lengths);

#define RLE_DATA "--data image,sparse,runs:1,runs:16"
#define RLE_WIDE "--type u16,u32,u64 "

/* clang-format off */
#define RLE_COMMON_PRESETS                                                                         \
    .usual = {RLE_DATA " --size " USUAL_SIZES},                                       \
    .quick = {"--data runs:16 --size " QUICK_SIZES, RLE_DATA " --size 2^19"},         \
    .full = {                                                                         \
        "--data runs:16 --size " FULL_SIZES "," AWKWARD_SIZES,                                     \
        "--data runs:16 --size 2^28 --rung gpu/*,cpu/tuned,cpu/ceiling",                           \
        RLE_DATA ",runs:4,runs:128,runs:8192 --size 2^24",                                         \
        "--data runs:16 --size 2^24 --block all --items all --threads all",                        \
        "--data runs:16 --size " FULL_SIZES " --scope end-to-end --rung */tuned,gpu/cub",  \
        RLE_WIDE "--data runs:1,runs:4,runs:32,runs:8192 --size 2^26 --rung " TOP_RUNGS}, \
    .demo = {"--data runs:16 --size 2^26"},                                           \
    .check_large = {                                                                  \
        "--data constant --size 2^31,2^32+1 " USUAL_KNOBS,                                         \
        "--data ramp:1000 --size 2^32+5000 " USUAL_KNOBS,                                          \
        "--data runs:100 --size 2^32+1 " USUAL_KNOBS, \
        "--type u16 --data constant,runs:100 --size 2^32+1 --rung */tuned " USUAL_KNOBS}, \
    .apply = {"--size 64"}

#define RLE_CHECK_LINES                                                                            \
    "--data runs:4 --size " EDGE_SIZES,                                                            \
    "--data constant,sparse,runs:1,runs:100,image --size " FEW_EDGE_SIZES ",2^21+5",               \
    "--data runs:2,runs:3 --size 10007,300007",                                                    \
    RLE_WIDE "--data runs:4 --size " FEW_EDGE_SIZES ",2^21+5 " USUAL_KNOBS, \
    RLE_WIDE "--data constant,extremes,uniform,runs:100 --size 33,300007 --offset 0,1 " USUAL_KNOBS, \
    "--data ramp:1024 --size 1027", "--data ramp:4096 --size 4099",                                \
    "--data ramp:8192 --size 8195", "--data ramp:16384 --size 16387",                              \
    "--data runs:1,runs:16 --size 1,33,10007,300007 --offset 1 " USUAL_KNOBS,                      \
    "--data runs:16,sparse --size 2^27+5 --repeat 2 --rung " SINGLE_PASS_RUNGS " " USUAL_KNOBS,    \
    "--data runs:4 --size 2^20+3 --repeat 1000 --block 32 --items 4 --rung " SINGLE_PASS_RUNGS     \
        " " USUAL_KNOBS

#define RLE_QUICK_CHECK_LINES                                                                      \
    "--data runs:4 --size " FEW_EDGE_SIZES,                                                        \
    "--data constant,runs:1,sparse --size 70001 --offset 0,1 " USUAL_KNOBS,                        \
    RLE_WIDE "--data runs:4,extremes --size 33,70001 --offset 1 " USUAL_KNOBS, \
    "--data runs:16 --size 70001 --repeat 3 " USUAL_KNOBS
/* clang-format on */

#endif
