#include "driver/bundle.h"

#include <fnmatch.h>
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

bool unpack_bundled(const char *glob, const char *after, const char *folder, failure *why) {
    bool ok = true;
    for (const bundled_file *file = BUNDLE; ok && file->path; file++) {
        if (fnmatch(glob, file->path, 0) != 0)
            continue;
        char *path = must_format("%s/%s", folder, strstr(file->path, after) + strlen(after));
        char *parent = must_format("%.*s", (int)(strrchr(path, '/') - path), path);
        ok = make_folder(parent, why) &&
             write_file(path, file->contents, strlen(file->contents), why);
        free(parent);
        free(path);
    }
    return ok;
}
