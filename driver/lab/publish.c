#include "driver/lab/publish.h"

#include <stdlib.h>
#include <string.h>

#include "driver/lab/folders.h"
#include "plots/leaderboard.h"
#include "results/record.h"
#include "support/alloc.h"

void draw_leaderboards(const char *folder) {
    char *path = must_format("%s/%s", folder, GRADES_TABLE.file);
    char *charts_folder = must_format("%s/charts", folder);
    saved_table marks = {0};
    failure why;
    if (!load_table(path, &marks, &why) || !plot_leaderboards(&marks, charts_folder, &why))
        complain("there is no leaderboard: %s", why.message);
    saved_table_free(&marks);
    free(charts_folder);
    free(path);
}

static bool copy_pages(const char *from, const char *folder, failure *why) {
    char *to = must_format("%s/" STUDENTS_FOLDER "/%s", folder, basename(from));
    strings files = {0};
    add_entries(from, S_IFREG, true, &files);
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++)
        ok = copy_into(to, basename(files.items[i]), files.items[i], why);
    strings_free(&files);
    free(to);
    return ok;
}

bool gather_class(const strings *parts, const char *folder, failure *why) {
    strings students = {0};
    for (size_t i = 0; i < parts->count; i++) {
        char *own = must_format("%s/" STUDENTS_FOLDER, parts->items[i]);
        add_entries(own, S_IFDIR, true, &students);
        free(own);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < students.count; i++)
        ok = copy_pages(students.items[i], folder, why);
    if (ok && students.count)
        draw_leaderboards(folder);
    strings_free(&students);
    return ok;
}
