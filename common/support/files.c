#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/alloc.h"

bool read_file(const char *path, text *contents, failure *why) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail(why, "%s: %s", path, strerror(errno));
    char piece[16384];
    for (size_t length; (length = fread(piece, 1, sizeof piece, file)) > 0;)
        text_add_bytes(contents, piece, length);
    bool ok = !ferror(file) || fail(why, "%s: %s", path, strerror(errno));
    fclose(file);
    return ok;
}

bool write_all(int descriptor, const void *bytes, size_t length) {
    for (const char *next = bytes; length > 0;) {
        ssize_t written = write(descriptor, next, length);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            next += written;
            length -= (size_t)written;
        }
    }
    return true;
}

/* Gives the file the permissions of `earlier`, if there is one, before it holds anything. */
static bool write_in_place(const char *path, const struct stat *earlier, file_writer *writer,
                           const void *contents, failure *why) {
    FILE *out = fopen(path, "wbe");
    if (!out)
        return fail(why, "%s", strerror(errno));
    if (earlier)
        fchmod(fileno(out), earlier->st_mode & 0777);
    bool ok = writer(out, contents, why);
    if (ferror(out))
        ok = fail(why, "%s", strerror(errno));
    return (fclose(out) == 0 || (ok && fail(why, "%s", strerror(errno)))) && ok;
}

bool write_file_with(const char *path, file_writer *writer, const void *contents, failure *why) {
    char *linked = realpath(path, NULL);
    const char *target = linked ? linked : path;
    char *partial = must_format("%s.%d.partial", target, (int)getpid());
    struct stat earlier;
    bool exists = lstat(target, &earlier) == 0;
    /* Renaming would replace a device, a pipe, a link to nothing or a read-only file. */
    bool ok = exists && (!S_ISREG(earlier.st_mode) || access(target, W_OK) != 0)
                  ? write_in_place(target, NULL, writer, contents, why)
                  : write_in_place(partial, exists ? &earlier : NULL, writer, contents, why) &&
                        (rename(partial, target) == 0 || fail(why, "%s", strerror(errno)));
    int cause = errno;
    if (!ok) {
        describe_failure(why, "cannot write %s: %s", path, why->message);
        unlink(partial);
    }
    free(partial);
    free(linked);
    errno = cause;
    return ok;
}

typedef struct byte_span {
    const char *start;
    size_t length;
} byte_span;

static bool write_span(FILE *out, const void *contents, failure *why) {
    const byte_span *bytes = contents;
    return write_all(fileno(out), bytes->start, bytes->length) || fail(why, "%s", strerror(errno));
}

bool write_file(const char *path, const char *bytes, size_t length, failure *why) {
    return write_file_with(path, write_span, &(byte_span){bytes, length}, why);
}

bool make_folder(const char *path, failure *why) {
    char *prefix = must_format("%s/", path);
    bool ok = *path || fail(why, "a folder's name cannot be empty");
    for (char *slash = strchr(prefix + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        struct stat found;
        if (stat(prefix, &found) == 0)
            ok = S_ISDIR(found.st_mode) || fail(why, "%s is a file, not a folder", prefix);
        else if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            ok = fail(why, "cannot make the folder %s: %s", prefix, strerror(errno));
        *slash = '/';
    }
    free(prefix);
    return ok;
}

char *make_temporary_folder(failure *why) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *folder = must_format("%s/rungs-XXXXXX", parent);
    if (mkdtemp(folder))
        return folder;
    describe_failure(why, "cannot write in %s (set TMPDIR): %s", parent, strerror(errno));
    free(folder);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *found, int kind, struct FTW *place) {
    (void)found, (void)kind, (void)place;
    return remove(path);
}

void remove_folder(const char *path) {
    nftw(path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    for (const char *next = extensions; dot && *next; next = strchr(next, ' ') + 1) {
        size_t length = strcspn(next, " ");
        if (strlen(dot + 1) == length && strncasecmp(dot + 1, next, length) == 0)
            return true;
    }
    return false;
}
