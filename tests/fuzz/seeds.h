/* Small well-formed files of each format that we parse, for mutation to start from. */
#ifndef RUNGS_TESTS_FUZZ_SEEDS_H
#define RUNGS_TESTS_FUZZ_SEEDS_H

#include <stddef.h>

typedef struct seed {
    const char *parser, *extension;
    const char *bytes;
    size_t length;
} seed;

extern const seed SEEDS[];
extern const size_t SEED_COUNT;

#endif
