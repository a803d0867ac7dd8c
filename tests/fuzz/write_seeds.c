/* write_seeds FOLDER: starts a corpus for each parser, in FOLDER/PARSER. */
#include <stdlib.h>

#include "support/alloc.h"
#include "support/files.h"
#include "tests/fuzz/seeds.h"

int main(int argc, char **argv) {
    failure why;
    bool ok = argc == 2 || fail(&why, "usage: write_seeds FOLDER");
    for (size_t i = 0; ok && i < SEED_COUNT; i++) {
        char *folder = must_format("%s/%s", argv[1], SEEDS[i].parser);
        char *path = must_format("%s/seed-%zu", folder, i);
        ok = make_folder(folder, &why) && write_file(path, SEEDS[i].bytes, SEEDS[i].length, &why);
        free(path);
        free(folder);
    }
    return ok ? EXIT_WELL : reject(&why);
}
