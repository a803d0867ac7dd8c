#include "suites/words/presets.h"

static bool settle(rungs_case *job) {
    return settle_decoding(job, &FPC_REFERENCE.lines);
}

static const rungs_problem fpc_decode = {
    .name = "fpc-decode",
    .order = 114,
    .summary = "the bytes that an FPC stream stands for; the reference encodes --data first",
    .settle = settle,
    WORD_DECODING_PROBLEM,
};
RUNGS_REGISTER_PROBLEM(fpc_decode)
