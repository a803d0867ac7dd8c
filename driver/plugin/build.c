#include "driver/plugin/build.h"

#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/bundle.h"
#include "driver/plugin/confine.h"
#include "driver/sweep/child.h"
#include "support/alloc.h"
#include "support/files.h"

/* rungs_plugin.h leaves this in whatever it compiles with RUNGS_GENERIC. */
static const char GENERIC_MARK[] = "rungs: a generic plugin";
static const char USUAL_NVCC[] = "/usr/local/cuda/bin/nvcc";

#ifdef __x86_64__
#define THIS_PROCESSOR "-march=native"
#else
#define THIS_PROCESSOR "-mcpu=native"
#endif

typedef struct language {
    const char *extension, *compiler_variable, *compiler, *flags_variable, *flags;
} language;

/* Fused multiply-adds would change answers. -Bsymbolic keeps a plugin's own names its own. */
static const language LANGUAGES[] = {
    {".c", "CC", "cc", "CFLAGS",
     "-O3 -g " THIS_PROCESSOR " -ffp-contract=off -Wall -Werror=implicit-function-declaration "
     "-pthread -fPIC -shared -Wl,-Bsymbolic"},
    {".cu", "CUDACXX", "nvcc", "CUDAFLAGS",
     "-std=c++17 -O3 -lineinfo -fmad=false --extended-lambda -Xcompiler=-fPIC,-ffp-contract=off "
     "-shared -Xlinker=-Bsymbolic"},
};

typedef struct compilation {
    const language *written_in;
    const char *source;
    bool uses_openmp;
    double seconds;
} compilation;

static const char *setting(const char *variable, const char *otherwise) {
    const char *value = getenv(variable);
    return value && value[strspn(value, " ")] ? value : otherwise;
}

static void add_words(strings *words, const char *line) {
    strings pieces = strings_split(line, ' ');
    for (size_t i = 0; i < pieces.count; i++)
        if (*pieces.items[i])
            strings_add(words, pieces.items[i]);
    strings_free(&pieces);
}

static strings command_for(const compilation *job, const char *folder, const char *library,
                           bool affine) {
    const language *own = job->written_in;
    const char *compiler = setting(own->compiler_variable, own->compiler);
    const char *extra = setting(own->flags_variable, "");
    strings words = {0};
    if (strchr(compiler, '/') && path_exists(compiler))
        strings_add(&words, compiler);
    else
        add_words(&words, compiler);
    add_words(&words, own->flags);
    if (same(own->extension, ".cu") && !strstr(extra, "-arch") && !strstr(extra, "-gencode"))
        add_words(&words, "-arch=native -Wno-deprecated-gpu-targets");
    add_words(&words, job->uses_openmp ? "-fopenmp" : "");
    add_words(&words, affine ? "-DRUNGS_GENERIC_AFFINE" : "");
    char *beside = must_format("%s/beside", folder);
    const char *files[] = {"-I", folder, "-I", beside, "-o", library, job->source, "-lm"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        strings_add(&words, files[i]);
    add_words(&words, extra);
    free(beside);
    return words;
}

typedef struct launch {
    strings words;
    const char *folder;
} launch;

static void start_compiler(void *context) {
    const launch *self = context;
    char **argv = must_calloc(self->words.count + 1, sizeof *argv);
    memcpy(argv, self->words.items, self->words.count * sizeof *argv);
    /* A compiler that is killed leaves its own files behind. */
    setenv("TMPDIR", self->folder, 1);
    execvp(argv[0], argv);
    if (same(argv[0], "nvcc")) {
        argv[0] = (char *)USUAL_NVCC;
        execv(argv[0], argv);
    }
    free(argv);
}

static bool compile(const compilation *job, bool affine, built_plugin *built, failure *why) {
    char *library = must_format("%s/%s.so", built->folder, affine ? "affine" : "plugin");
    launch compiler = {command_for(job, built->folder, library, affine), built->folder};
    text said = {0};
    confined run = confine(start_compiler, &compiler, job->seconds, &said);
    bool ok = run.end == CONFINED_ENDED && run.wait_status == 0;
    built->setup_at_fault = run.end == CONFINED_RETURNED;
    if (ok)
        strings_add(&built->libraries, library);
    else if (built->setup_at_fault)
        describe_failure(why, "cannot run the compiler '%s'; install it, or name one in $%s",
                         compiler.words.items[0], job->written_in->compiler_variable);
    else if (run.end == CONFINED_TIMED_OUT)
        describe_failure(why, "compiling it took more than %g s", job->seconds);
    else if (WIFSIGNALED(run.wait_status))
        describe_failure(why, "the compiler %s", describe_ending(run.wait_status).chars);
    else
        describe_failure(why, "it does not compile%s",
                         affine ? " for `affine`, where elem is a pair: use combine() and "
                                  "identity(), or see RUNGS_GENERIC in rungs_plugin.h"
                                : "");
    /* The second build would only repeat the first one's warnings. */
    if (!affine || !ok) {
        text_free(&built->messages);
        text_add(&built->messages, text_string(&said));
    }
    text_free(&said);
    strings_free(&compiler.words);
    free(library);
    return ok;
}

static bool file_holds(const char *path, const char *wanted) {
    text contents = {0};
    failure unused;
    bool found = read_file(path, &contents, &unused) &&
                 memmem(text_string(&contents), contents.length, wanted, strlen(wanted));
    text_free(&contents);
    return found;
}

/* nvcc hands a file's name to a shell, and no compiler takes one that starts with - or @. So the
 * compiler gets a plain name, for a copy that says where it came from. */
static bool write_copy(const char *path, const char *copy, failure *why) {
    text source = {0}, original = {0};
    bool ok = read_file(path, &original, why);
    text_add(&source, "#line 1 \"");
    for (const char *c = path; *c; c++)
        text_addf(&source, "%c", strchr("\"\\\r\n", *c) ? '?' : *c);
    text_add(&source, "\"\n");
    size_t byte_order_mark = starts_with(text_string(&original), "\xef\xbb\xbf") ? 3 : 0;
    text_add_bytes(&source, text_string(&original) + byte_order_mark,
                   original.length - byte_order_mark);
    ok = ok && write_file(copy, source.chars, source.length, why);
    text_free(&source);
    text_free(&original);
    return ok;
}

/* The headers beside the file are found through a link to its folder. */
static bool link_neighbours(const char *path, const char *folder, failure *why) {
    char *parent = must_format("%.*s.", (int)(basename(path) - path), path);
    char *full_path = realpath(parent, NULL), *link = must_format("%s/beside", folder);
    bool ok = (full_path && symlink(full_path, link) == 0) ||
              fail(why, "cannot link %s: %s", link, strerror(errno));
    free(parent);
    free(full_path);
    free(link);
    return ok;
}

bool write_plugin_headers(const char *folder, failure *why) {
    return unpack_bundled("*/include/*", "/include/", folder, why) &&
           unpack_bundled("common/core/portable.h", "common/", folder, why);
}

/* The compiler names headers by way of the temporary folder, which will be gone. */
static void restore_paths(const char *path, built_plugin *built) {
    char *folder = must_format("%s/", built->folder);
    text restored = {0};
    const char *rest = text_string(&built->messages);
    for (const char *found; (found = strstr(rest, folder));) {
        text_add_bytes(&restored, rest, (size_t)(found - rest));
        rest = found + strlen(folder);
        if (starts_with(rest, "beside/")) {
            text_add_bytes(&restored, path, (size_t)(basename(path) - path));
            rest += strlen("beside/");
        }
    }
    text_add(&restored, rest);
    text_free(&built->messages);
    built->messages = restored;
    free(folder);
}

static bool build_source(const char *path, compilation job, built_plugin *built, failure *why) {
    built->setup_at_fault = true;
    built->folder = make_temporary_folder(why);
    if (!built->folder)
        return false;
    char *copy = must_format("%s/plugin%s", built->folder, job.written_in->extension);
    job.source = copy;
    job.uses_openmp = same(job.written_in->extension, ".c") &&
                      (file_holds(path, "pragma omp") || file_holds(path, "omp.h"));
    bool ok =
        write_plugin_headers(built->folder, why) && link_neighbours(path, built->folder, why) &&
        write_copy(path, copy, why) && compile(&job, false, built, why) &&
        (!file_holds(built->libraries.items[0], GENERIC_MARK) || compile(&job, true, built, why));
    restore_paths(path, built);
    free(copy);
    return ok;
}

static bool is_library(const char *path) {
    char magic[SELFMAG] = "";
    FILE *file = fopen(path, "rbe");
    bool found = file && fread(magic, SELFMAG, 1, file) == 1 && !memcmp(magic, ELFMAG, SELFMAG);
    if (file)
        fclose(file);
    return found;
}

bool build_plugin(const char *path, double seconds, built_plugin *built, failure *why) {
    *built = (built_plugin){0};
    struct stat found;
    if (stat(path, &found) != 0 || access(path, R_OK) != 0)
        return fail(why, "%s", strerror(errno));
    for (size_t i = 0; S_ISREG(found.st_mode) && i < COUNT_OF(LANGUAGES); i++)
        if (ends_with(path, LANGUAGES[i].extension))
            return build_source(path, (compilation){&LANGUAGES[i], .seconds = seconds}, built, why);
    if (!S_ISREG(found.st_mode) || !is_library(path))
        return fail(why, "a plugin is a .cu or .c file, or a shared library (`rungs new` writes "
                         "a starter)");
    /* Without a slash, dlopen would search the system's folders. */
    char *library = must_format("%s%s", strchr(path, '/') ? "" : "./", path);
    strings_add(&built->libraries, library);
    free(library);
    return true;
}

void built_plugin_free(built_plugin *built) {
    if (built->folder)
        remove_folder(built->folder);
    free(built->folder);
    strings_free(&built->libraries);
    text_free(&built->messages);
    *built = (built_plugin){0};
}
