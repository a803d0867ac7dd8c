#include "suites/words/presets.h"

static bool settle(rungs_case *job) {
    return settle_encoding(job, &CPACK_REFERENCE.lines);
}

/* clang-format off */
static const rungs_problem cpack_encode = {
    .name = "cpack-encode",
    .order = 116,
    .summary = "C-Pack compression of the cache lines in --size bytes",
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
RUNGS_REGISTER_PROBLEM(cpack_encode)
