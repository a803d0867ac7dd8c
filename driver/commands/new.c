#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "driver/bundle.h"
#include "driver/cli/command.h"
#include "driver/plugin/load.h"
#include "model/ladder.h"
#include "support/alloc.h"
#include "support/files.h"

/* "gpu/mine" for work/mine.cu, and "gpu/my-naive" where the ladder has a gpu/naive. */
static char *rung_name_for(const problem *task, const char *path, const char *extension) {
    const char *file = basename(path), *side_name = same(extension, ".cu") ? "gpu" : "cpu";
    char *stem = must_format("%.*s", (int)(extension - file), file);
    for (char *c = stem; *(c += strspn(c, RUNG_NAME_CHARACTERS));)
        *c = '-';
    char *name = must_format("%s/%s", side_name, *stem ? stem : "mine");
    bool taken = same(stem, "ceiling");
    ladder all = ladder_of(task);
    for (size_t i = 0; i < all.count; i++)
        taken |= same(all.entries[i].rung->name, name);
    if (taken) {
        free(name);
        name = must_format("%s/my-%s", side_name, stem);
    }
    free(all.entries);
    free(stem);
    return name;
}

static void add_renamed(text *out, const char *starter, const char *name) {
    static const char field[] = ".name = \"";
    const char *old_name = strstr(starter, field) + strlen(field);
    text_addf(out, "%.*s%s%s", (int)(old_name - starter), starter, name, strchr(old_name, '"'));
}

static bool create_file(const char *path, const text *contents, failure *why) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return errno == EEXIST ? fail(why, "%s exists already, and is left as it is", path)
                               : fail(why, "cannot write %s: %s", path, strerror(errno));
    bool written = write_all(descriptor, contents->chars, contents->length);
    if (close(descriptor) == 0 && written)
        return true;
    describe_failure(why, "cannot write %s: %s", path, strerror(errno));
    unlink(path);
    return false;
}

static bool write_starter(const problem *task, const char *path, failure *why) {
    const char *extension = strrchr(basename(path), '.');
    if (!extension || (!same(extension, ".c") && !same(extension, ".cu")))
        return fail(why, "%s must end in .cu for a GPU rung, or .c for a CPU rung", path);
    char *starter_path = must_format("suites/%s/starter%s", task->name, extension);
    const char *starter = bundled(starter_path);
    free(starter_path);
    if (!starter)
        return fail(why, "%s has no %s starter", task->name, extension);

    char *name = rung_name_for(task, path, extension);
    text source = {0}, quoted = {0};
    add_renamed(&source, starter, name);
    text_add_shell_word(&quoted, path);
    bool ok = create_file(path, &source, why);
    if (ok)
        printf("%s holds the %s rung %s. Edit it, then:\n"
               "  rungs check --plugin %s\n"
               "  rungs run --plugin %s\n",
               path, task->name, name, quoted.chars, quoted.chars);
    text_free(&source);
    text_free(&quoted);
    free(name);
    return ok;
}

static int execute(const arguments *given) {
    const char *headers = argument(given, "headers");
    failure why;
    bool ok = !headers || write_plugin_headers(headers, &why);
    if (ok && given->operands.count == 2) {
        const problem *task = problem_named(given->operands.items[0], &why);
        ok = task && write_starter(task, given->operands.items[1], &why);
    } else if (ok && (given->operands.count || !headers)) {
        ok = fail(&why, "new takes a problem and a file, as in: rungs new scan mine.cu");
    }
    return ok ? EXIT_WELL : reject(&why);
}

static const command new_command = {
    .name = "new",
    .order = 100,
    .usage = "PROBLEM FILE.cu|FILE.c",
    .summary = "write a small working rung to start your own from",
    .details = "The rung is named after the file. An existing file is never overwritten.\n",
    .examples = "  rungs new scan mine.cu && rungs run --plugin mine.cu\n"
                "  rungs new histogram mine.c\n"
                "  rungs new --headers include\n",
    .options = (const option[]){{"headers", "DIR",
                                 "write the plugin headers there, for an editor or a "
                                 "build of your own"},
                                {0}},
    .run = execute,
};
REGISTER_COMMAND(new_command)
