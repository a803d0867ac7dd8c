/* What the problems segmented-reduce and segmented-scan share. */
#ifndef RUNGS_SUITES_SEGMENTS_SEGMENTED_H
#define RUNGS_SUITES_SEGMENTS_SEGMENTED_H

#include "core/sizes.h"
#include "suites/operators/fold.h"
#include "suites/segments/segments.h"

/* clang-format off */
#define SEGMENTED_PARAMETERS                                                                       \
    OPERATOR_PARAMETERS, SEGMENTS_PARAMETER("skewed:32"),                                          \
    {"offset-type", "the type of the segments' offsets", NULL, "u32,u64"}
/* clang-format on */

bool settle_segmented(rungs_case *job, fold_kind kind);
void solve_segmented(rungs_case *job, fold_kind kind);

/* For the presets. */
#define LENGTHS(shape)                                                                             \
    shape ":1," shape ":4," shape ":16," shape ":64," shape ":256," shape ":1024," shape           \
          ":8192," shape ":65536," shape ":1048576"
#define FEW_SHAPES "--segments even:4,even:256,even:65536,skewed:32"
#define HARD_SHAPES "--segments even:1,even:33,geometric:0.05,geometric:700,skewed:5,even:2^40"
#define GPU_TOP_RUNGS "gpu/tuned,gpu/cub,gpu/ceiling"
#define SURVEYED_OPERATORS                                                                         \
    "--op sum,min,max,affine --type u32,i32,u64,i64,f32,f64 --offset-type u32,u64"

/* `kinds` is added to the lines that try every sort of operator or of segment. */
/* clang-format off */
#define SEGMENTED_PRESETS(kinds)                                                                   \
    .usual = {"--size " USUAL_SIZES, FEW_SHAPES " --size 2^22"},                                   \
    .quick = {"--size " QUICK_SIZES, FEW_SHAPES " --size 2^19"},                                   \
    .full = {                                                                                      \
        "--size " FULL_SIZES,                                                                      \
        "--size 2^25 --segments " LENGTHS("even") "," LENGTHS("skewed") " --rung gpu/*",           \
        "--size 2^25 " FEW_SHAPES " --rung cpu/*"},                                                \
    .demo = {"--data small --size 2^24 --segments skewed:1024"},                                   \
    .check = {                                                                                     \
        "--segments geometric:3,skewed:100 --size " EDGE_SIZES " " USUAL_KNOBS,                    \
        "--op sum,affine --size " FEW_EDGE_SIZES,                                                  \
        "--op sum,affine --offset-type u32,u64 --size 1,70001 " HARD_SHAPES kinds " " USUAL_KNOBS, \
        "--op sum,min,max --type u32,i32,u64,f32,f64 --size 10007 --offset 0,1" kinds " " USUAL_KNOBS, \
        "--op sum,min --type f32,f64 --data extremes,small --size 1000" kinds " " USUAL_KNOBS,     \
        "--op sum,affine --size 4097,20011,300007 --segments skewed:90,even:2047,even:2049,geometric:9000 --rung gpu/tuned" kinds, \
        "--op sum,affine --size 2^21+5 --offset 3 " HARD_SHAPES " --rung */tuned,gpu/merge-path " USUAL_KNOBS, \
        "--op sum,affine --size " MANY_TILES " --segments skewed:3,skewed:300,even:2^23 --repeat 2 --rung */tuned " USUAL_KNOBS, \
        "--op sum,min,max --type u32,i32,u64,f32,f64 --size 2^20+3 --offset 1 --segments skewed:3000 --rung gpu/tuned", \
        "--type f32 --data constant --size 2^20 --segments skewed:32,even:300000 --repeat 20 --same-bits " USUAL_KNOBS}, \
    .check_quick = {                                                                               \
        "--op sum,affine --size " FEW_EDGE_SIZES " " USUAL_KNOBS,                                  \
        "--offset-type u32,u64 --size 20011 --offset 1 " HARD_SHAPES " " USUAL_KNOBS,              \
        "--size 600011 --offset 1 --segments skewed:3000 --rung gpu/tuned",                        \
        "--op sum,min --type f32 --size 10007" kinds " " USUAL_KNOBS},                             \
    .check_large = {"--size 2^32+1 --segments skewed:32,even:2^33 --rung */tuned " USUAL_KNOBS},   \
    .apply = {"--size 16 --segments skewed:4"},                                                    \
    .survey = {SURVEYED_OPERATORS " " SURVEYED_SEGMENTS kinds}
/* clang-format on */

#endif
