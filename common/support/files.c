#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

static bool write_in_place(const char *path, const char *bytes, size_t length) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    bool written = write_all(descriptor, bytes, length);
    return close(descriptor) == 0 && written;
}

bool write_file(const char *path, const char *bytes, size_t length, failure *why) {
    char *linked = realpath(path, NULL);
    const char *target = linked ? linked : path;
    char *partial = must_format("%s.%d.partial", target, (int)getpid());
    /* Renaming over a device, a pipe or a link to nothing would replace it. */
    struct stat existing;
    bool ok = lstat(target, &existing) == 0 && !S_ISREG(existing.st_mode)
                  ? write_in_place(target, bytes, length)
                  : write_in_place(partial, bytes, length) && rename(partial, target) == 0;
    int cause = errno;
    if (!ok) {
        describe_failure(why, "cannot write %s: %s", path, strerror(cause));
        unlink(partial);
    }
    free(partial);
    free(linked);
    errno = cause;
    return ok;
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
