#include "datasets/file_parameter.h"

#include <stdlib.h>

#include "datasets/load.h"
#include "rungs_problem.h"
#include "support/alloc.h"
#include "support/text.h"

enum { LONGEST_VALUE = sizeof((rungs_case *)NULL)->parameters[0] - 1 };

static strings short_names, long_paths;

const char *shorten_parameter_path(const char *path, failure *why) {
    const char *end = path + strlen(path) - (LONGEST_VALUE - strlen("..."));
    while ((*end & 0xc0) == 0x80) /* inside a UTF-8 character */
        end++;
    char *name = must_format("...%s", end);
    if (strings_find(&short_names, name) < 0) {
        strings_add(&short_names, name);
        strings_add(&long_paths, path);
    }
    long index = strings_find(&short_names, name);
    free(name);
    if (same(long_paths.items[index], path))
        return short_names.items[index];
    describe_failure(why, "results know %s by the end of its path, and %s ends the same way", path,
                     long_paths.items[index]);
    return NULL;
}

typedef struct kept_file {
    char *path;
    unsigned types;
    loaded_file file;
} kept_file;

const rungs_array *rungs_file_parameter(const rungs_case *job, const char *name, unsigned types) {
    static kept_file **kept;
    static size_t kept_count;
    const char *path = rungs_parameter_text(job, name);
    long shortened = strings_find(&short_names, path);
    path = shortened < 0 ? path : long_paths.items[shortened];
    for (size_t i = 0; i < kept_count; i++)
        if (same(kept[i]->path, path) && kept[i]->types == types)
            return &kept[i]->file.data;

    loaded_file file;
    failure why;
    if (!load_file(&(load_request){.path = path, .accepted = types, .fields = 1}, &file, &why)) {
        rungs_refuse("--%s %s", name, why.message);
        return NULL;
    }
    kept_file *fresh = must_calloc(1, sizeof *fresh);
    *fresh = (kept_file){must_strdup(path), types, file};
    APPEND(kept, kept_count, fresh);
    return &fresh->file.data;
}
