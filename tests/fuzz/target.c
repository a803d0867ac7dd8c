/* A libFuzzer target, compiled once for each parser. */
#include "tests/fuzz/exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    exercise_loader(FUZZ_EXTENSION, bytes, length);
    return 0;
}
