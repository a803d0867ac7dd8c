#include "suites/bdi/presets.h"

static bool settle(rungs_case *job) {
    return settle_encoding(job, &BDI_REFERENCE);
}

/* clang-format off */
static const rungs_problem bdi_encode = {
    .name = "bdi-encode",
    .order = 90,
    .summary = "base-delta-immediate compression of the cache lines in --size bytes",
    .parameters = {BDI_LINE_PARAMETER, ENCODER_PACKED_PARAMETER},
    .settle = settle,
    ENCODING_PROBLEM,
    .presets = {
        BDI_CODEC_PRESETS,
        BDI_OTHER_PRESETS,
        .check = {BDI_CHECK_LINES},
        .check_quick = {BDI_QUICK_CHECK_LINES},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(bdi_encode)
