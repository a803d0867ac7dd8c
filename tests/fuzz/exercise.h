/* What the fuzzers and the mutation test do with one input. */
#ifndef RUNGS_TESTS_FUZZ_EXERCISE_H
#define RUNGS_TESTS_FUZZ_EXERCISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Loads the bytes as a file with that extension, with options that depend on their length. Aborts
 * if the outcome breaks the loader's promises; else returns whether they loaded. */
bool exercise_loader(const char *extension, const uint8_t *bytes, size_t length);

#endif
