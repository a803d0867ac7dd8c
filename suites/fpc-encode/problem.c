#include "suites/words/presets.h"

static bool settle(rungs_case *job) {
    return settle_encoding(job, &FPC_REFERENCE.lines);
}

static const rungs_problem fpc_encode = {
    .name = "fpc-encode",
    .order = 112,
    .summary = "frequent pattern compression of the cache lines in --size bytes",
    .settle = settle,
    WORD_ENCODING_PROBLEM,
};
RUNGS_REGISTER_PROBLEM(fpc_encode)
