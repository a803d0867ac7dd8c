#include "suites/driver/plugin/load.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "model/ladder.h"
#include "suites/driver/plan/selection.h"

static bool load_plugin(const char *path, failure *why) {
    static strings loaded;
    char full_path[PATH_MAX];
    if (!realpath(path, full_path))
        return fail(why, "%s: %s", path, strerror(errno));
    if (strings_find(&loaded, full_path) >= 0)
        return true;
    strings_add(&loaded, full_path);

    size_t before = registered_rung_count();
    if (!dlopen(full_path, RTLD_NOW | RTLD_LOCAL))
        return fail(why, "cannot load %s: %s", path, dlerror());
    if (!registrations_succeeded(why))
        return fail(why, "cannot use %s: %s", path, why->message);
    for (size_t i = before; i < registered_rung_count(); i++)
        if (!problem_named(registered_rung(i)->problem, why))
            return fail(why, "cannot use %s: %s", path, why->message);
    return registered_rung_count() > before ||
           fail(why, "%s has no rung: it needs a RUNGS_REGISTER line", path);
}

bool load_plugins_named(const strings *words, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < words->count; i++) {
        const char *word = words->items[i], *list = "";
        if (starts_with(word, "--plugin="))
            list = word + strlen("--plugin=");
        else if (same(word, "--plugin") && i + 1 < words->count)
            list = words->items[i + 1];
        strings paths = split_paths(starts_with(list, "--") ? "" : list);
        for (size_t j = 0; ok && j < paths.count; j++)
            ok = load_plugin(paths.items[j], why);
        strings_free(&paths);
    }
    return ok;
}
