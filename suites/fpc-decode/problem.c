#include "suites/words/presets.h"

static bool settle(rungs_case *job) {
    return settle_decoding(job, &FPC_REFERENCE.lines);
}

/* clang-format off */
static const rungs_problem fpc_decode = {
    .name = "fpc-decode",
    .order = 114,
    .summary = "the bytes that an FPC stream stands for; the reference encodes --data first",
    .parameters = {DECODER_PACKED_PARAMETER, DAMAGE_PARAMETER},
    .settle = settle,
    DECODING_PROBLEM,
    .presets = {
        WORD_PRESETS,
        .check = {WORD_CHECK_LINES, WORD_DAMAGE_LINES},
        .check_quick = {WORD_QUICK_CHECK_LINES, WORD_QUICK_DAMAGE_LINES},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(fpc_decode)
