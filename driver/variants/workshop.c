#include "driver/variants/workshop.h"

#include <stdarg.h>
#include <stdlib.h>

#include "driver/bundle.h"
#include "driver/compile/staging.h"
#include "driver/process/confine.h"
#include "driver/variants/recipe.h"
#include "support/alloc.h"
#include "support/files.h"

/* As cmake/Toolchain.cmake has them for a release. */
#define HOST_FLAGS "-O3 -DNDEBUG -ffp-contract=off -fPIC -fvisibility=hidden -pthread"
static const char *const FLAGS[LANGUAGE_COUNT] = {
    "-std=gnu11 -D_GNU_SOURCE -Werror=implicit-function-declaration " HOST_FLAGS,
    "-std=gnu++17 " HOST_FLAGS,
    "-std=c++17 -O3 -DNDEBUG -Wno-deprecated-gpu-targets -Xcompiler=-fPIC,-fvisibility=hidden"};

char *open_workshop(failure *why) {
    char *folder = make_temporary_folder(why);
    if (!folder || unpack_bundled("*", "", folder, why))
        return folder;
    close_workshop(folder);
    return NULL;
}

void close_workshop(char *folder) {
    if (folder)
        remove_folder(folder);
    free(folder);
    if (confinement_was_interrupted())
        exit(EXIT_INTERRUPTED);
}

__attribute__((format(printf, 2, 3))) static void add_word(strings *words, const char *format,
                                                           ...) {
    char *word;
    va_list values;
    va_start(values, format);
    if (vasprintf(&word, format, values) >= 0) {
        strings_add(words, word);
        free(word);
    }
    va_end(values);
}

compiler_run begin_variant_command(language written_in) {
    compiler_run run = {written_in, compiler_for(written_in, TOOLCHAINS[written_in].compiler)};
    add_words(&run.words, FLAGS[written_in]);
    add_words(&run.words, TOOLCHAINS[written_in].flags);
    for (size_t i = 0; written_in == LANGUAGE_CUDA && CCCL_FOLDERS[i]; i++)
        add_word(&run.words, "-I%s", CCCL_FOLDERS[i]);
    add_words(&run.words, users_flags(written_in));
    return run;
}

static char *copy_of_header(const char *folder, variant_source variant) {
    return must_format("%s/%s.h", folder, variant.name);
}

bool aim_at_variant(compiler_run *run, const char *folder, variant_source variant,
                    const char *source, failure *why) {
    strings *words = &run->words;
    add_word(words, "-I%s/common/include", folder);
    add_word(words, "-I%s/common", folder);
    add_word(words, "-I%s", folder);
    add_word(words, "%s/%s", folder, source);
    add_word(words, "-DRUNGS_VARIANT=\"%s\"", variant.name);
    if (!variant.users_header) {
        add_word(words, "-DRUNGS_SUFFIX=%s", variant.name);
        add_word(words, "-DRUNGS_VARIANT_HEADER=\"%s\"", variant.built_in_header);
        return true;
    }
    /* A fused multiply-add would change the user's arithmetic. */
    add_words(words, run->written_in == LANGUAGE_CUDA ? "-fmad=false" : "");
    add_words(words, "-DRUNGS_USER_OPERATOR -DRUNGS_SUFFIX=user");
    add_word(words, "-DRUNGS_VARIANT_HEADER=\"%s.h\"", variant.name);
    char *copy = copy_of_header(folder, variant);
    add_neighbours(words, copy);
    bool ok = path_exists(copy) || stage_file(variant.users_header, copy, why);
    free(copy);
    return ok;
}

void show_messages(const compiler_run *run, const char *folder, variant_source variant) {
    text messages = {0};
    char *copy = copy_of_header(folder, variant);
    text_add(&messages, text_string(&run->said));
    restore_paths(&messages, folder, variant.users_header ? variant.users_header : "", copy);
    fputs(text_string(&messages), stderr);
    text_free(&messages);
    free(copy);
}
