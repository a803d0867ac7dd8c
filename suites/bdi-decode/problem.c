#include "suites/bdi/presets.h"

static bool settle(rungs_case *job) {
    return settle_decoding(job, &BDI_REFERENCE);
}

/* clang-format off */
static const rungs_problem bdi_decode = {
    .name = "bdi-decode",
    .order = 100,
    .summary = "the bytes that a BDI stream stands for; the reference encodes --data first",
    .parameters = {BDI_LINE_PARAMETER, DECODER_PACKED_PARAMETER, DAMAGE_PARAMETER},
    .settle = settle,
    DECODING_PROBLEM,
    .presets = {
        BDI_CODEC_PRESETS,
        BDI_OTHER_PRESETS,
        .check = {BDI_CHECK_LINES, BDI_DAMAGE_LINES},
        .check_quick = {BDI_QUICK_CHECK_LINES, BDI_QUICK_DAMAGE_LINES},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(bdi_decode)
