#include "suites/words/presets.h"

static bool settle(rungs_case *job) {
    return settle_encoding(job, &CPACK_REFERENCE.lines);
}

static const rungs_problem cpack_encode = {
    .name = "cpack-encode",
    .order = 116,
    .summary = "C-Pack compression of the cache lines in --size bytes",
    .settle = settle,
    WORD_ENCODING_PROBLEM,
};
RUNGS_REGISTER_PROBLEM(cpack_encode)
