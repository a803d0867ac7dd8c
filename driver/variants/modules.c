#include "driver/variants/modules.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdlib.h>

#include "driver/bundle.h"
#include "driver/process/confine.h"
#include "driver/variants/headers.h"
#include "driver/variants/workshop.h"
#include "model/registry.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/hash.h"

bool recipe_serves(const recipe *step, const char *variant) {
    if (same(step->variant, "plain"))
        return true;
    return *step->variant ? same(step->variant, variant) : header_of_variant(variant) != NULL;
}

static bool is_part_of(const recipe *step, const module *self) {
    return same(step->module, self->name) && recipe_serves(step, self->variant);
}

bool module_is_for_gpu(const module *self) {
    return starts_with(self->name, "gpu/");
}

/* A baseline's module is named after its source, and the others after their folders. */
static language linker_of(const module *self) {
    return module_is_for_gpu(self)                    ? LANGUAGE_CUDA
           : language_of(self->name) < LANGUAGE_COUNT ? language_of(self->name)
                                                      : LANGUAGE_C;
}

static bool is_baseline(const module *self) {
    return language_of(self->name) < LANGUAGE_COUNT;
}

static compiler_run command_for(const module *self, const recipe *step) {
    compiler_run run = begin_variant_command(language_of(step->source));
    if (run.written_in == LANGUAGE_CUDA)
        add_words(&run.words, self->card ? THIS_CARD : CUDA_ARCHITECTURE_FLAGS);
    char *own = must_format("-c %s -DRUNGS_STEP=%d -DRUNGS_SOURCE=\"%s\"", step->options,
                            step->step, step->source);
    add_words(&run.words, own);
    free(own);
    return run;
}

static uint64_t hash_string(uint64_t hash, const char *string) {
    return hash_more(hash, string, strlen(string) + 1);
}

/* The name covers everything that went into the module. */
static char *cached_path(const module *self) {
    static uint64_t of_sources;
    for (const bundled_file *file = of_sources ? NULL : BUNDLE; file && file->path; file++)
        of_sources = hash_string(of_sources, file->contents);
    uint64_t hash = hash_string(hash_string(of_sources, self->card ? self->card : ""), self->name);
    for (const recipe *step = RECIPES; step->source; step++) {
        compiler_run run = is_part_of(step, self) ? command_for(self, step) : (compiler_run){0};
        for (size_t i = 0; i < run.words.count; i++)
            hash = hash_string(hash, run.words.items[i]);
        compiler_runs_free(&run, 1);
    }
    const char *chosen = getenv("RUNGS_CACHE"), *caches = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    char *folder = chosen && *chosen   ? must_strdup(chosen)
                   : caches && *caches ? must_format("%s/rungs", caches)
                                       : must_format("%s/.cache/rungs", home ? home : ".");
    char *path = must_format("%s/%s-%016" PRIx64 ".so", folder, self->variant, hash);
    free(folder);
    return path;
}

static bool load(module *self, const char *library) {
    int origin = registering_origin;
    registering_origin = 0;
    bool loaded = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    registering_origin = origin;
    if (!loaded)
        describe_failure(&self->why_missing, "it cannot be loaded: %s", dlerror());
    if (loaded && registrations_succeeded(&self->why_missing))
        self->state = MODULE_LOADED;
    return self->state == MODULE_LOADED;
}

/* One that was made for the program's architectures serves any card too. */
static void load_from_cache(module *self) {
    module portable = *self;
    portable.card = NULL;
    char *paths[] = {cached_path(self), cached_path(&portable)};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (self->state == MODULE_WANTED && path_exists(paths[i]))
            load(self, paths[i]);
        free(paths[i]);
    }
}

static void keep_in_cache(const module *self, const char *library) {
    static bool has_complained;
    char *path = cached_path(self),
         *folder = must_format("%.*s", (int)(basename(path) - path), path);
    text contents = {0};
    failure why;
    bool kept = read_file(library, &contents, &why) && make_folder(folder, &why) &&
                write_file(path, contents.chars, contents.length, &why);
    if (!kept && !has_complained)
        complain("%s, so the next run will compile again; $RUNGS_CACHE can name another folder",
                 why.message);
    has_complained |= !kept;
    text_free(&contents);
    free(folder);
    free(path);
}

typedef struct building {
    char *folder;
    compiler_run *runs;
    size_t run_count;
} building;

static variant_source source_of(const module *self, const recipe *step) {
    return (variant_source){self->variant, step ? step->header : NULL,
                            header_of_variant(self->variant)};
}

static char *object_path(const building *work, size_t run) {
    return must_format("%s/%zu.o", work->folder, run);
}

static bool add_compilations(building *work, const module *self, failure *why) {
    bool ok = true;
    for (const recipe *step = RECIPES; ok && step->source; step++) {
        if (!is_part_of(step, self))
            continue;
        compiler_run run = command_for(self, step);
        ok = aim_at_variant(&run, work->folder, source_of(self, step), step->source, why);
        char *object = object_path(work, work->run_count);
        strings_add(&run.words, "-o");
        strings_add(&run.words, object);
        free(object);
        APPEND(work->runs, work->run_count, run);
    }
    return ok;
}

/* Links and loads the module from the compilations first..end. */
static bool finish_module(const building *work, module *self, size_t first, size_t end,
                          failure *why) {
    compiler_run link = begin_variant_command(linker_of(self));
    const compiler_run *failed = NULL;
    char *library = must_format("%s/%zu.so", work->folder, first);
    add_words(&link.words, "-shared -Xlinker -Bsymbolic -o");
    strings_add(&link.words, library);
    for (size_t i = first; i < end; i++) {
        char *object = object_path(work, i);
        strings_add(&link.words, object);
        free(object);
        failed = failed || work->runs[i].end == COMPILER_SUCCEEDED ? failed : &work->runs[i];
    }
    failed = failed ? failed : run_compilers(&link, 1, work->folder, WORKSHOP_SECONDS);
    if (failed) {
        show_messages(failed, work->folder, source_of(self, NULL));
        self->why_missing = failed->why;
    } else if (load(self, library)) {
        keep_in_cache(self, library);
    }
    bool can_do_without = is_baseline(self) || (failed && failed->end == COMPILER_UNUSABLE);
    compiler_runs_free(&link, 1);
    free(library);
    if (self->state == MODULE_LOADED)
        return true;
    const char *header = header_of_variant(self->variant);
    self->state = MODULE_MISSING;
    describe_failure(&self->why_missing, "%s for %s: %s", self->name,
                     header ? header : self->variant, self->why_missing.message);
    if (can_do_without)
        complain("skipping %s", self->why_missing.message);
    *why = self->why_missing;
    return can_do_without;
}

static void announce(const module *all, size_t count) {
    strings variants = {0};
    text list = {0};
    bool any_gpu = false;
    for (const module *one = all; one < all + count; one++) {
        const char *header = header_of_variant(one->variant);
        if (one->state == MODULE_WANTED)
            strings_add_once(&variants, header ? header : one->variant);
        any_gpu |= one->state == MODULE_WANTED && module_is_for_gpu(one);
    }
    for (size_t i = 0; i < variants.count; i++)
        text_add_item(&list, ", ", variants.items[i]);
    complain("compiling the rungs for %s, which is done once%s", list.chars,
             any_gpu ? " and can take a few minutes of CPU time" : "");
    strings_free(&variants);
    text_free(&list);
}

bool load_modules(module *all, size_t count, failure *why) {
    bool all_there = true;
    for (module *one = all; one < all + count; one++) {
        if (one->state == MODULE_WANTED)
            load_from_cache(one);
        all_there &= one->state != MODULE_WANTED;
    }
    if (all_there)
        return true;
    announce(all, count);
    building work = {open_workshop(why)};
    size_t *firsts = must_calloc(count + 1, sizeof *firsts);
    bool ok = work.folder;
    for (size_t i = 0; ok && i < count; i++) {
        ok = all[i].state != MODULE_WANTED || add_compilations(&work, &all[i], why);
        firsts[i + 1] = work.run_count;
    }
    if (ok)
        run_compilers(work.runs, work.run_count, work.folder,
                      WORKSHOP_SECONDS * (double)work.run_count);
    for (size_t i = 0; ok && !confinement_was_interrupted() && i < count; i++)
        ok = all[i].state != MODULE_WANTED ||
             finish_module(&work, &all[i], firsts[i], firsts[i + 1], why);
    compiler_runs_free(work.runs, work.run_count);
    free(work.runs);
    free(firsts);
    close_workshop(work.folder);
    return ok;
}
