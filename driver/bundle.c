#include "driver/bundle.h"

#include <stdlib.h>
#include <string.h>

#include "support/alloc.h"
#include "support/files.h"

const char *bundled(const char *path) {
    const bundled_file *file = BUNDLE;
    while (file->path && !same(file->path, path))
        file++;
    return file->contents;
}

bool unpack_bundled(const char *prefix, const char *folder, failure *why) {
    bool ok = true;
    for (const bundled_file *file = BUNDLE; ok && file->path; file++) {
        if (!starts_with(file->path, prefix))
            continue;
        char *path = must_format("%s/%s", folder, file->path + strlen(prefix));
        ok = write_file(path, file->contents, strlen(file->contents), why);
        free(path);
    }
    return ok;
}
