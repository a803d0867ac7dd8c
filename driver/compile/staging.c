#include "driver/compile/staging.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/alloc.h"
#include "support/files.h"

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

/* With its last slash, or empty. */
static char *folder_of(const char *path) {
    return must_format("%.*s", (int)(basename(path) - path), path);
}

bool stage_file(const char *path, const char *copy, failure *why) {
    char *parent = folder_of(path), *link = must_format("%s.beside", copy);
    char *full_path = realpath(*parent ? parent : ".", NULL);
    bool ok =
        write_copy(path, copy, why) && ((full_path && symlink(full_path, link) == 0) ||
                                        fail(why, "cannot link %s: %s", link, strerror(errno)));
    free(parent);
    free(full_path);
    free(link);
    return ok;
}

void add_neighbours(strings *words, const char *copy) {
    char *option = must_format("-I%s.beside", copy);
    strings_add(words, option);
    free(option);
}

void restore_paths(text *messages, const char *folder, const char *path, const char *copy) {
    char *parent = folder_of(path), *link = must_format("%s.beside/", copy);
    char *own = must_format("%s/", folder);
    text_replace(messages, link, parent);
    text_replace(messages, own, "");
    free(parent);
    free(link);
    free(own);
}
