#include "plots/draw/gnuplot.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plots/draw/installed.h"
#include "support/alloc.h"
#include "support/files.h"

/* The program's full path, which the caller frees, or null. */
static char *find_gnuplot(void) {
    const char *search = getenv("PATH");
    strings folders = strings_split(search ? search : "/usr/bin:/bin", ':');
    char *found = NULL;
    for (size_t i = 0; i < folders.count && !found; i++) {
        char *candidate = must_format("%s/gnuplot", *folders.items[i] ? folders.items[i] : ".");
        if (access(candidate, X_OK) == 0)
            found = realpath(candidate, NULL);
        free(candidate);
    }
    strings_free(&folders);
    return found;
}

bool gnuplot_is_installed(void) {
    char *program = find_gnuplot();
    bool installed = program != NULL;
    free(program);
    return installed;
}

/* Charts are drawn in a folder of their own, and leave it only once they are whole. */
typedef struct studio {
    char *program, *folder;
    const char *parent;
    const canvas *canvas;
} studio;

static char *file_of(const char *folder, const chart *drawn, const char *extension) {
    return must_format("%s/%s.%s", folder, drawn->name.chars, extension);
}

static bool open_studio(studio *opened, const char *parent, failure *why) {
    opened->program = find_gnuplot();
    if (!opened->program)
        return fail(why, "gnuplot is not installed; install it (apt install gnuplot-nox), or copy "
                         "the results to a machine that has it");
    if (!make_folder(parent, why))
        return false;
    char *folder = must_format("%s/.rungs-drawing-XXXXXX", parent);
    if (!mkdtemp(folder)) {
        describe_failure(why, "cannot write in %s: %s", parent, strerror(errno));
        free(folder);
        return false;
    }
    opened->folder = folder;
    opened->parent = parent;
    return true;
}

static void close_studio(studio *opened) {
    if (opened->folder)
        remove_folder(opened->folder);
    free(opened->folder);
    free(opened->program);
}

static bool write_part(const studio *in, const chart *drawn, const char *extension, text *contents,
                       failure *why) {
    char *path = file_of(in->folder, drawn, extension);
    /* The studio will be gone by the time that anyone reads the message. */
    bool ok = write_file(path, text_string(contents), contents->length, why) ||
              fail(why, "cannot write in %s: %s", in->parent, strerror(errno));
    free(path);
    return ok;
}

static bool read_part(const studio *in, const chart *drawn, const char *extension, text *contents,
                      failure *why) {
    char *path = file_of(in->folder, drawn, extension);
    bool ok = read_file(path, contents, why);
    free(path);
    return ok;
}

static bool start(const studio *in, const chart *drawn, pid_t *child, failure *why) {
    text script = {0}, data = {0};
    write_script(drawn, in->canvas, &script, &data);
    bool ok = write_part(in, drawn, "gp", &script, why) && write_part(in, drawn, "dat", &data, why);
    text_free(&script);
    text_free(&data);
    if (!ok)
        return false;

    label input = make_label("%s.gp", drawn->name.chars),
          log = make_label("%s.log", drawn->name.chars);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, in->folder);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.chars, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    char *words[] = {"gnuplot", "--default-settings", input.chars, NULL};
    int error = posix_spawn(child, in->program, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return !error || fail(why, "cannot start %s: %s", in->program, strerror(error));
}

/* gnuplot can exit with 0 after a failed write, so each picture must show its format's ending. */
static bool is_whole(const studio *in, const chart *drawn, const char *format) {
    const char *ending = same(format, "svg")   ? "</svg>"
                         : same(format, "png") ? "IEND"
                         : same(format, "pdf") ? "%%EOF"
                                               : "";
    text picture = {0};
    failure ignored;
    bool whole = read_part(in, drawn, format, &picture, &ignored) && picture.length > 16 &&
                 memmem(picture.chars + picture.length - 16, 16, ending, strlen(ending));
    text_free(&picture);
    return whole;
}

static void describe_log(const studio *in, const chart *drawn, failure *why) {
    text log = {0};
    read_part(in, drawn, "log", &log, why);
    strings lines = strings_split(text_string(&log), '\n');
    const char *last = "it left no whole picture; is the disk full?";
    for (size_t i = 0; i < lines.count; i++)
        if (*lines.items[i])
            last = lines.items[i];
    describe_failure(why, "gnuplot failed to draw %s: %s", drawn->name.chars, last);
    strings_free(&lines);
    text_free(&log);
}

static bool finish(const studio *in, const chart *drawn, pid_t child, failure *why) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    bool ok = status == 0;
    for (size_t i = 0; ok && i < in->canvas->formats.count; i++)
        ok = is_whole(in, drawn, in->canvas->formats.items[i]);
    if (!ok)
        describe_log(in, drawn, why);
    return ok;
}

/* One gnuplot a chart, and as many at once as there are cores. */
static bool draw_all(const studio *in, const charts *list, failure *why) {
    cpu_set_t usable;
    size_t at_once = sched_getaffinity(0, sizeof usable, &usable) ? 1 : (size_t)CPU_COUNT(&usable);
    pid_t *children = must_calloc(list->count, sizeof *children);
    bool ok = true;
    failure later;
    for (size_t started = 0, finished = 0; finished < (ok ? list->count : started);) {
        if (ok && started < list->count && started - finished < at_once) {
            ok = start(in, &list->items[started], &children[started], why);
            started += ok;
        } else {
            ok = finish(in, &list->items[finished], children[finished], ok ? why : &later) && ok;
            finished++;
        }
    }
    free(children);
    return ok;
}

static bool move_part(const studio *in, const chart *drawn, const char *extension,
                      const char *folder, failure *why) {
    char *from = file_of(in->folder, drawn, extension), *to = file_of(folder, drawn, extension);
    bool ok = rename(from, to) == 0 || fail(why, "cannot write %s: %s", to, strerror(errno));
    free(from);
    free(to);
    return ok;
}

bool save_charts(const charts *list, const canvas *on, const char *folder, failure *why) {
    studio in = {.canvas = on};
    bool ok = open_studio(&in, folder, why) && draw_all(&in, list, why);
    for (size_t c = 0; ok && c < list->count; c++) {
        const chart *drawn = &list->items[c];
        ok = move_part(&in, drawn, "gp", folder, why) && move_part(&in, drawn, "dat", folder, why);
        for (size_t i = 0; ok && i < on->formats.count; i++)
            ok = move_part(&in, drawn, on->formats.items[i], folder, why);
    }
    close_studio(&in);
    return ok;
}

bool render_charts(const charts *list, const canvas *on, text *pictures, failure *why) {
    const char *temporary = getenv("TMPDIR");
    studio in = {.canvas = on};
    bool ok = open_studio(&in, temporary && *temporary ? temporary : "/tmp", why) &&
              draw_all(&in, list, why);
    for (size_t i = 0; ok && i < list->count; i++)
        ok = read_part(&in, &list->items[i], on->formats.items[0], &pictures[i], why);
    close_studio(&in);
    return ok;
}
