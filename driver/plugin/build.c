#include "driver/plugin/build.h"

#include <dirent.h>
#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/bundle.h"
#include "driver/compile/compilers.h"
#include "driver/compile/staging.h"
#include "results/facts.h"
#include "support/alloc.h"
#include "support/files.h"

/* rungs_plugin.h leaves this in whatever it compiles with RUNGS_GENERIC. */
static const char GENERIC_MARK[] = "rungs: a generic plugin";

/* The loader would otherwise give two plugins one copy of a C++ template's static variables. */
#define EXPORTS_FILE "exports.map"
static const char NO_EXPORTS[] = "{ local: *; };\n";

#ifdef __x86_64__
#define THIS_PROCESSOR "-march=native"
#else
#define THIS_PROCESSOR "-mcpu=native"
#endif

/* Fused multiply-adds would change answers. */
#define HOST_FLAGS "-O3 -g " THIS_PROCESSOR " -ffp-contract=off -Wall -pthread -fPIC"
static const char *const FLAGS[LANGUAGE_COUNT] = {
    HOST_FLAGS " -Werror=implicit-function-declaration", HOST_FLAGS " -std=gnu++17",
    "-std=c++17 -O3 -lineinfo -fmad=false --extended-lambda -Xcompiler=-fPIC,-ffp-contract=off"};

static bool file_holds(const char *path, const char *wanted) {
    text contents = {0};
    failure unused;
    bool found = read_file(path, &contents, &unused) &&
                 memmem(text_string(&contents), contents.length, wanted, strlen(wanted));
    text_free(&contents);
    return found;
}

bool is_helper_source(const char *path) {
    return language_of(path) < LANGUAGE_COUNT && access(path, R_OK) == 0 &&
           !file_holds(path, "RUNGS_REGISTER") && !file_holds(path, "rungs_register");
}

typedef struct compilation {
    built_plugin *built;
    strings copies; /* of the sources */
    bool uses_openmp, second_build;
    double seconds;
} compilation;

static compiler_run begin_command(const compilation *job, language written_in) {
    compiler_run run = {written_in, compiler_for(written_in, NULL)};
    add_words(&run.words, FLAGS[written_in]);
    if (job->uses_openmp)
        add_words(&run.words, written_in == LANGUAGE_CUDA ? "-Xcompiler=-fopenmp" : "-fopenmp");
    return run;
}

static void record_compiler(built_plugin *built, const compiler_run *run) {
    text line = {0};
    for (size_t i = 0; i < run->words.count; i++)
        text_add_item(&line, " ", run->words.items[i]);
    if (*users_flags(run->written_in))
        text_add_item(&line, " ", users_flags(run->written_in));
    strings_add_once(&built->compilers, line.chars);
    text_free(&line);
}

static compiler_run command_to_compile(const compilation *job, const char *copy, char *object) {
    language written_in = language_of(copy);
    const char *extra = users_flags(written_in);
    compiler_run run = begin_command(job, written_in);
    if (written_in == LANGUAGE_CUDA && !strstr(extra, "-arch") && !strstr(extra, "-gencode"))
        add_words(&run.words, THIS_CARD " -Wno-deprecated-gpu-targets");
    record_compiler(job->built, &run);
    add_words(&run.words, job->second_build ? "-DRUNGS_GENERIC_AFFINE" : "");
    const char *files[] = {"-I", job->built->folder, "-c", "-o", object, copy};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        strings_add(&run.words, files[i]);
    add_neighbours(&run.words, copy);
    add_words(&run.words, extra);
    return run;
}

/* The second build would only repeat the first one's warnings. */
static bool run_step(const compilation *job, compiler_run *runs, size_t count, failure *why) {
    built_plugin *built = job->built;
    const compiler_run *failed = run_compilers(runs, count, built->folder, job->seconds);
    if (failed && job->second_build)
        text_free(&built->messages);
    for (size_t i = 0; i < count && (failed || !job->second_build); i++) {
        restore_paths(&runs[i].said, built->folder, built->sources.items[i], job->copies.items[i]);
        text_add(&built->messages, text_string(&runs[i].said));
    }
    built->setup_at_fault = failed && failed->end == COMPILER_UNUSABLE;
    if (failed)
        describe_failure(why, "%s%s", failed->why.message,
                         job->second_build && failed->end == COMPILER_COMPLAINED
                             ? " for `affine`, where elem is a pair: use combine() and identity(), "
                               "or see RUNGS_GENERIC in rungs_plugin.h"
                             : "");
    compiler_runs_free(runs, count);
    return !failed;
}

static bool compile_and_link(const compilation *job, failure *why) {
    size_t count = job->copies.count;
    compiler_run *runs = must_calloc(count, sizeof *runs);
    language linker = LANGUAGE_C;
    for (size_t i = 0; i < count; i++)
        if (language_of(job->copies.items[i]) > linker)
            linker = language_of(job->copies.items[i]);

    /* -Bsymbolic keeps a plugin's own names its own. */
    char *library = must_format("%s/plugin-%d.so", job->built->folder, job->second_build);
    compiler_run link = begin_command(job, linker);
    add_words(&link.words, linker == LANGUAGE_CUDA
                               ? "-Wno-deprecated-gpu-targets -shared -Xlinker=-Bsymbolic -o"
                               : "-shared -Wl,-Bsymbolic -o");
    strings_add(&link.words, library);
    strings_add(&link.words, "-Xlinker");
    APPEND(link.words.items, link.words.count,
           must_format("--version-script=%s/" EXPORTS_FILE, job->built->folder));
    for (size_t i = 0; i < count; i++) {
        char *object = must_format("%s.o", job->copies.items[i]);
        runs[i] = command_to_compile(job, job->copies.items[i], object);
        strings_add(&link.words, object);
        free(object);
    }
    add_words(&link.words, "-lm");
    add_words(&link.words, users_flags(linker));

    bool ok = run_step(job, runs, count, why) && run_step(job, &link, 1, why);
    if (ok)
        strings_add(&job->built->libraries, library);
    compiler_runs_free(&link, 1);
    free(runs);
    free(library);
    return ok;
}

void describe_compiler_settings(text *out) {
    static const char *const variables[] = {"CC",       "CFLAGS",  "CXX",
                                            "CXXFLAGS", "CUDACXX", "CUDAFLAGS"};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        add_fact(out, variables[i], getenv(variables[i]));
}

bool write_plugin_headers(const char *folder, failure *why) {
    return unpack_bundled("*/include/*", "/include/", folder, why) &&
           unpack_bundled("suites/*/arguments.h", "", folder, why) &&
           unpack_bundled("common/core/portable.h", "common/", folder, why);
}

static char *copy_of_source(const built_plugin *built, size_t index) {
    return must_format("%s/plugin-%zu%s", built->folder, index,
                       extension_of(language_of(built->sources.items[index])));
}

void restore_paths_of_source(text *printed, const built_plugin *built, size_t index) {
    char *copy = copy_of_source(built, index);
    restore_paths(printed, built->folder, built->sources.items[index], copy);
    free(copy);
}

static bool build_sources(built_plugin *built, double seconds, failure *why) {
    compilation job = {built, .seconds = seconds};
    built->setup_at_fault = true;
    built->folder = make_temporary_folder(why);
    bool ok = built->folder && write_plugin_headers(built->folder, why);
    char *exports = must_format("%s/" EXPORTS_FILE, ok ? built->folder : "");
    ok = ok && write_file(exports, NO_EXPORTS, strlen(NO_EXPORTS), why);
    free(exports);
    for (size_t i = 0; ok && i < built->sources.count; i++) {
        const char *path = built->sources.items[i];
        char *copy = copy_of_source(built, i);
        strings_add(&job.copies, copy);
        job.uses_openmp |= file_holds(path, "pragma omp") || file_holds(path, "omp.h");
        ok = stage_file(path, copy, why);
        free(copy);
    }
    ok = ok && compile_and_link(&job, why);
    job.second_build = ok && file_holds(built->libraries.items[0], GENERIC_MARK);
    ok = ok && (!job.second_build || compile_and_link(&job, why));
    strings_free(&job.copies);
    return ok;
}

static int is_visible_source(const struct dirent *entry) {
    return entry->d_name[0] != '.' && language_of(entry->d_name) < LANGUAGE_COUNT;
}

static void add_sources_in(const char *folder, strings *sources) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible_source, alphasort);
    for (int i = 0; i < count; i++) {
        char *path =
            must_format("%s%s%s", folder, ends_with(folder, "/") ? "" : "/", entries[i]->d_name);
        struct stat found;
        if (stat(path, &found) == 0 && S_ISREG(found.st_mode))
            strings_add(sources, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
}

static bool is_library(const char *path) {
    char magic[SELFMAG] = "";
    FILE *file = fopen(path, "rbe");
    bool found = file && fread(magic, SELFMAG, 1, file) == 1 && !memcmp(magic, ELFMAG, SELFMAG);
    if (file)
        fclose(file);
    return found;
}

bool build_plugin(const char *path, const strings *helpers, double seconds, built_plugin *built,
                  failure *why) {
    *built = (built_plugin){0};
    struct stat found;
    if (stat(path, &found) != 0 || access(path, R_OK) != 0)
        return fail(why, "%s", strerror(errno));
    if (S_ISDIR(found.st_mode))
        add_sources_in(path, &built->sources);
    else if (S_ISREG(found.st_mode) && language_of(path) < LANGUAGE_COUNT)
        strings_add(&built->sources, path);
    for (size_t i = 0; built->sources.count && helpers && i < helpers->count; i++)
        strings_add_once(&built->sources, helpers->items[i]);
    if (built->sources.count)
        return build_sources(built, seconds, why);

    if (!S_ISREG(found.st_mode) || !is_library(path))
        return fail(why, "a plugin is a .cu or .c file, a .cpp file, a folder of such files, or a "
                         "shared library (`rungs new` writes a starter)");
    /* Without a slash, dlopen would search the system's folders. */
    char *library = must_format("%s%s", strchr(path, '/') ? "" : "./", path);
    strings_add(&built->sources, library);
    strings_add(&built->libraries, library);
    free(library);
    return true;
}

void built_plugin_free(built_plugin *built) {
    if (built->folder)
        remove_folder(built->folder);
    free(built->folder);
    strings_free(&built->sources);
    strings_free(&built->libraries);
    strings_free(&built->compilers);
    text_free(&built->messages);
    *built = (built_plugin){0};
}
