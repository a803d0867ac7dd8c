#include "suites/words/presets.h"

static bool settle(rungs_case *job) {
    return settle_encoding(job, &FPC_REFERENCE.lines);
}

/* clang-format off */
static const rungs_problem fpc_encode = {
    .name = "fpc-encode",
    .order = 112,
    .summary = "frequent pattern compression of the cache lines in --size bytes",
    .parameters = {ENCODER_PACKED_PARAMETER},
    .settle = settle,
    ENCODING_PROBLEM,
    .presets = {
        WORD_PRESETS,
        .check = {WORD_CHECK_LINES},
        .check_quick = {WORD_QUICK_CHECK_LINES},
    },
};
/* clang-format on */
RUNGS_REGISTER_PROBLEM(fpc_encode)
