#include "suites/words/presets.h"

static bool settle(rungs_case *job) {
    return settle_decoding(job, &CPACK_REFERENCE.lines);
}

static const rungs_problem cpack_decode = {
    .name = "cpack-decode",
    .order = 118,
    .summary = "the bytes that a C-Pack stream stands for; the reference encodes --data first",
    .settle = settle,
    WORD_DECODING_PROBLEM,
};
RUNGS_REGISTER_PROBLEM(cpack_decode)
