#include "driver/demo/changes.h"

#include <stdlib.h>

#include "driver/cli/tool.h"
#include "support/alloc.h"
#include "support/files.h"

enum { FILES_DIFFER = 1 }; /* an exit status of diff */

static bool add_file(strings *words, const char *folder, const char *name, const text *contents,
                     failure *why) {
    char *path = must_format("%s/%s", folder, name);
    strings_add(words, path);
    bool ok = write_file(path, text_string(contents), contents->length, why);
    free(path);
    return ok;
}

bool mark_changes(const text *before, const text *after, text *marked, failure *why) {
    char *folder = make_temporary_folder(why);
    if (!folder)
        return false;
    strings words = strings_split("diff,--ignore-space-change,--old-line-format=+%L,"
                                  "--new-line-format=-%L,--unchanged-line-format= %L,"
                                  "--changed-group-format=%>%<,--old-group-format=%<,"
                                  "--new-group-format=%>,--",
                                  ',');
    /* diff copies the lines that match from its first file, so that is the newer one. */
    bool ok = add_file(&words, folder, "after", after, why) &&
              add_file(&words, folder, "before", before, why) &&
              run_tool(&words, "diffutils", FILES_DIFFER, marked, why);
    remove_folder(folder);
    free(folder);
    strings_free(&words);
    return ok;
}
