#include "driver/cli/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/alloc.h"

bool run_tool(const strings *words, const char *package, int worst_status, text *output,
              failure *why) {
    const char *name = words->items[0];
    int ends[2], status = 0;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail(why, "cannot run %s: %s", name, strerror(errno));
    char **argv = must_calloc(words->count + 1, sizeof *argv);
    memcpy(argv, words->items, words->count * sizeof *argv);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
    pid_t child;
    int error = posix_spawnp(&child, name, &streams, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&streams);
    free(argv);
    close(ends[1]);
    char piece[4096];
    for (ssize_t length; (length = read(ends[0], piece, sizeof piece)) > 0;)
        text_add_bytes(output, piece, (size_t)length);
    close(ends[0]);
    if (error == ENOENT)
        return fail(why, "this needs %s, which is not installed (apt install %s)", name, package);
    if (error)
        return fail(why, "cannot run %s: %s", name, strerror(error));
    return (waitpid(child, &status, 0) == child && WIFEXITED(status) &&
            WEXITSTATUS(status) <= worst_status) ||
           fail(why, "%s failed", name);
}
