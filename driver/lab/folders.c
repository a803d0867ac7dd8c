#include "driver/lab/folders.h"

#include <dirent.h>
#include <stdlib.h>

#include "results/record.h"
#include "support/alloc.h"
#include "support/files.h"

void add_entries(const char *folder, mode_t kind, bool follow_links, strings *paths) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path = must_format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
        struct stat found;
        if (*name != '.' && (follow_links ? stat : lstat)(path, &found) == 0 &&
            (found.st_mode & S_IFMT) == kind)
            strings_add(paths, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

bool is_folder(const char *path) {
    struct stat found;
    return stat(path, &found) == 0 && S_ISDIR(found.st_mode);
}

bool write_into(const char *folder, const char *name, const text *contents, failure *why) {
    return make_folder(folder, why) && write_in_folder(folder, name, contents, why);
}

bool copy_into(const char *folder, const char *name, const char *from, failure *why) {
    text contents = {0};
    bool ok = read_file(from, &contents, why) && write_into(folder, name, &contents, why);
    text_free(&contents);
    return ok;
}
