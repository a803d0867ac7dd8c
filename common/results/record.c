#include "results/record.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "support/alloc.h"
#include "support/files.h"

const table_kind RESULTS_TABLE = {"run", "results.csv"}, CHECKS_TABLE = {"check", "checks.csv"},
                 GRADES_TABLE = {"grade", "grades.csv"};

const table_kind *table_of_command(const char *name) {
    const table_kind *kinds[] = {&RESULTS_TABLE, &CHECKS_TABLE, &GRADES_TABLE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (same(kinds[i]->command, name))
            return kinds[i];
    return NULL;
}

char *dated_folder(void) {
    char stamp[32];
    strftime(stamp, sizeof stamp, "%F-%H%M%S", localtime(&(time_t){time(NULL)}));
    char *folder = must_format("rungs-results/%s", stamp);
    for (int attempt = 2; path_exists(folder); attempt++) {
        free(folder);
        folder = must_format("rungs-results/%s-%d", stamp, attempt);
    }
    return folder;
}

bool folder_is_empty(const char *folder) {
    DIR *listing = opendir(folder);
    bool empty = true;
    for (struct dirent *entry; listing && empty && (entry = readdir(listing));)
        empty = same(entry->d_name, ".") || same(entry->d_name, "..");
    if (listing)
        closedir(listing);
    return empty;
}

/* The worker of a run that was just killed may hold the lock a moment longer. */
static bool take_lock(int descriptor, bool patient) {
    for (int attempt = 0; attempt < (patient ? 100 : 1); attempt++) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
        usleep(20000);
    }
    return false;
}

static bool open_locked(record *saved, const char *path, bool resuming, failure *why) {
    if (!path_exists(path) && !folder_is_empty(saved->folder))
        return fail(why, "%s is not empty, and is never overwritten; choose another --out",
                    saved->folder);
    saved->file = fopen(path, "abe");
    if (!saved->file)
        return fail(why, "cannot write %s: %s", path, strerror(errno));
    if (!take_lock(fileno(saved->file), resuming))
        return fail(why, "another run is writing to %s; choose another --out", saved->folder);
    saved->length = (size_t)lseek(fileno(saved->file), 0, SEEK_END);
    /* Without even a header, it is what a run leaves that could not begin. */
    return resuming || saved->length == 0 ||
           fail(why,
                "%s already holds a run, and is never overwritten; choose another --out, or "
                "add --resume",
                saved->folder);
}

bool record_open(record *saved, const char *folder, const table_kind *kind, bool resuming,
                 failure *why) {
    *saved = (record){folder, kind};
    char *path = must_format("%s/%s", folder, kind->file);
    bool ok = make_folder(folder, why) && open_locked(saved, path, resuming, why);
    free(path);
    return ok;
}

bool record_truncate(record *saved, size_t length, failure *why) {
    saved->length = length;
    return ftruncate(fileno(saved->file), (off_t)length) == 0 ||
           fail(why, "cannot write %s/%s: %s", saved->folder, saved->kind->file, strerror(errno));
}

bool record_append(record *saved, const text *rows, failure *why) {
    int descriptor = fileno(saved->file);
    if (write_all(descriptor, text_string(rows), rows->length) && fdatasync(descriptor) == 0) {
        saved->length += rows->length;
        return true;
    }
    int cause = errno;
    record_truncate(saved, saved->length, why);
    return fail(why,
                "cannot write %s/%s: %s; the cases saved so far are whole, and "
                "--resume goes on from them",
                saved->folder, saved->kind->file, strerror(cause));
}

void record_close(record *saved) {
    if (saved->file)
        fclose(saved->file);
    saved->file = NULL;
}

bool read_in_folder(const char *folder, const char *name, text *contents, failure *why) {
    char *path = must_format("%s/%s", folder, name);
    bool ok = read_file(path, contents, why);
    free(path);
    return ok;
}

bool write_in_folder(const char *folder, const char *name, const text *contents, failure *why) {
    char *path = must_format("%s/%s", folder, name);
    bool ok = write_file(path, text_string(contents), contents->length, why);
    free(path);
    return ok;
}
