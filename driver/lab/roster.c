#include "driver/lab/roster.h"

#include <stdlib.h>

#include "driver/lab/folders.h"
#include "results/record.h"
#include "support/alloc.h"
#include "support/files.h"

enum { DEEPEST = 6, LARGEST_SOURCE = 16 << 20 };

bool is_header(const char *path) {
    return has_extension(path, "h hpp hh cuh inl ");
}

static bool pick_named(const strings *paths, const char *name, strings *found, failure *why) {
    const char *first = NULL;
    for (size_t i = 0; i < paths->count; i++) {
        if (!same(basename(paths->items[i]), name))
            continue;
        if (first)
            return fail(why, "there are two files named %s: %s and %s", name, first,
                        paths->items[i]);
        first = paths->items[i];
    }
    if (first)
        strings_add(found, first);
    return true;
}

/* Links are not followed: one could lead to another student's answer, or to the hidden cases. */
static bool search(const char *folder, const char *name, strings *found, failure *why) {
    strings level = {0};
    strings_add(&level, folder);
    size_t before = found->count;
    bool ok = true;
    for (int depth = 0; ok && depth < DEEPEST && found->count == before; depth++) {
        strings files = {0}, deeper = {0};
        for (size_t i = 0; i < level.count; i++) {
            add_entries(level.items[i], S_IFREG, false, &files);
            add_entries(level.items[i], S_IFDIR, false, &deeper);
        }
        ok = pick_named(&files, name, found, why);
        strings_free(&files);
        strings_free(&level);
        level = deeper;
    }
    strings_free(&level);
    return ok;
}

static void add_headers_beside(const char *path, strings *found) {
    char *folder = strchr(path, '/') ? must_format("%.*s", (int)(basename(path) - path), path)
                                     : must_strdup(".");
    strings beside = {0};
    add_entries(folder, S_IFREG, false, &beside);
    for (size_t i = 0; i < beside.count; i++)
        if (is_header(beside.items[i]))
            strings_add_once(found, beside.items[i]);
    strings_free(&beside);
    free(folder);
}

bool find_files(const lab *task, const roster *class, const char *path, strings *found,
                failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < task->files.count; i++) {
        const char *name = task->files.items[i];
        if (class->files && class->files->count == 1 && task->files.count == 1)
            strings_add(found, path);
        else
            ok = class->files ? pick_named(class->files, name, found, why)
                              : search(path, name, found, why);
        ok = ok && (found->count > i || fail(why, "there is no file named %s", name));
    }
    for (size_t i = 0; ok && i < task->files.count; i++)
        add_headers_beside(found->items[i], found);
    struct stat facts;
    for (size_t i = 0; ok && i < found->count; i++)
        ok = stat(found->items[i], &facts) != 0 || facts.st_size <= LARGEST_SOURCE ||
             fail(why, "%s is larger than 16 MiB", basename(found->items[i]));
    return ok;
}

static void add_unquoted(text *out, const char *value) {
    text name = {0};
    size_t length = strcspn(value, "\r"), quoted = length > 1 && strchr("'\"", *value);
    text_add_bytes(&name, value + quoted, length - 2 * quoted);
    if (quoted)
        text_replace(&name, *value == '"' ? "\\\"" : "''", *value == '"' ? "\"" : "'");
    text_add_item(out, " and ", text_string(&name));
    text_free(&name);
}

/* Gradescope's export numbers its folders, and lists each one's submitters in a file beside them.
 */
static char *name_in_export(const strings *lines, const char *folder) {
    static const char field[] = "  - :name: ";
    char *key = must_format("%s:", folder);
    text names = {0};
    size_t at = 0;
    while (at < lines->count && !starts_with(lines->items[at], key))
        at++;
    while (++at < lines->count && *lines->items[at] == ' ')
        if (starts_with(lines->items[at], field))
            add_unquoted(&names, lines->items[at] + strlen(field));
    free(key);
    return names.chars ? names.chars : must_strdup(folder);
}

static bool anyone_handed_in(const lab *task, const roster *class) {
    strings found = {0};
    failure unused;
    for (size_t i = 0; !found.count && i < class->paths.count; i++)
        find_files(task, class, class->paths.items[i], &found, &unused);
    bool any = found.count > 0;
    strings_free(&found);
    return any;
}

static bool read_class(const lab *task, const char *folder, roster *made, failure *why) {
    add_entries(folder, S_IFDIR, true, &made->paths);
    char *stray = must_format("%s/%s", folder, task->files.items[0]);
    bool is_class = made->paths.count && (!path_exists(stray) || anyone_handed_in(task, made));
    free(stray);
    if (!is_class)
        return fail(why,
                    "%s is not a class, with a folder for each student; for one submission, name "
                    "its files or add --student NAME",
                    folder);
    text metadata = {0};
    failure absent;
    read_in_folder(folder, "submission_metadata.yml", &metadata, &absent);
    strings lines = strings_split(text_string(&metadata), '\n'), loose = {0};
    for (size_t i = 0; i < made->paths.count; i++)
        APPEND(made->names.items, made->names.count,
               name_in_export(&lines, basename(made->paths.items[i])));
    add_entries(folder, S_IFREG, true, &loose);
    for (size_t i = 0; i < loose.count; i++)
        if (has_extension(loose.items[i], "c cc cpp cu zip ")) {
            describe_failure(&absent, "%s is in no student's folder, and is not marked",
                             loose.items[i]);
            complain("%s", absent.message);
        }
    strings_free(&loose);
    strings_free(&lines);
    text_free(&metadata);
    return true;
}

bool read_roster(const lab *task, const strings *operands, const char *student, roster *made,
                 failure *why) {
    for (size_t i = 0; i < operands->count; i++) {
        if (!path_exists(operands->items[i]))
            return fail(why, "there is no file or folder %s", operands->items[i]);
        if (operands->count > 1 && is_folder(operands->items[i]))
            return fail(why, "give the one folder that holds the class, or one student's files");
    }
    const char *first = operands->items[0];
    if (is_folder(first) && !student)
        return read_class(task, first, made, why);
    made->files = is_folder(first) ? NULL : operands;
    strings_add(&made->paths, first);
    strings_add(&made->names, student ? student : basename(first));
    return true;
}

void roster_free(roster *self) {
    strings_free(&self->paths);
    strings_free(&self->names);
}
