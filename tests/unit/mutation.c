/* A short, repeatable cousin of scripts/fuzz: damaged files load or fail, and nothing else. */
#include <stdlib.h>
#include <string.h>

#include "unit.h"

#include "datasets/formats/format.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/seeds.h"

enum { ROUNDS = 2000, ROOM = 256 };

static size_t mutate(uint8_t *bytes, size_t length, unsigned short *random) {
    static const char telling[] = "\0\1\x7f\x80\xff"
                                  "09,.;\"\n -e#";
    size_t at = (size_t)nrand48(random) % length;
    uint8_t special = (uint8_t)telling[(size_t)nrand48(random) % (sizeof telling - 1)];
    switch (nrand48(random) % 8) {
    case 0:
        return at + 1;
    case 1:
        memmove(bytes + at, bytes + at + 1, length - at - 1);
        return length - (length > 1);
    case 2:
        memmove(bytes + at + 1, bytes + at, length - at);
        bytes[at] = special;
        return length + 1;
    case 3:
    case 4:
        bytes[at] = special;
        return length;
    default:
        bytes[at] ^= (uint8_t)(1 << nrand48(random) % 8);
        return length;
    }
}

static bool load_mutant(const seed *original, unsigned short *random) {
    uint8_t bytes[ROOM];
    size_t length = original->length;
    memcpy(bytes, original->bytes, length);
    for (long changes = 1 + nrand48(random) % 3; changes > 0; changes--)
        length = mutate(bytes, length, random);
    /* Of the exact length, so that a sanitizer sees a read past the end. */
    uint8_t *exact = malloc(length);
    assert_non_null(exact);
    bool loaded = exercise_loader(original->extension, memcpy(exact, bytes, length), length);
    free(exact);
    return loaded;
}

TEST(the_seeds_are_well_formed) {
    for (const seed *each = SEEDS; each < SEEDS + SEED_COUNT; each++) {
        source in = source_in_memory(each->bytes, each->length);
        bool has_columns =
            strcmp(each->parser, "table") == 0 && each->bytes[0] != '[' && each->bytes[0] != '1';
        load_request request = {.path = "seed", .columns = has_columns ? "2" : NULL};
        loaded_file file;
        failure why;
        if (!load_source(&in, &request, &file, &why))
            fail_msg("seed %td: %s", each - SEEDS, why.message);
        array_free(&file.data);
    }
}

TEST(mutants_load_or_fail_cleanly) {
    unsigned short random[3] = {4, 5, 6};
    for (const seed *each = SEEDS; each < SEEDS + SEED_COUNT; each++) {
        size_t loaded = 0;
        for (int round = 0; round < ROUNDS; round++)
            loaded += load_mutant(each, random);
        assert_in_range(loaded, 1, ROUNDS - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_seeds_are_well_formed),
                                       cmocka_unit_test(mutants_load_or_fail_cleanly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
