#include "driver/output/resume.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "commit.h"
#include "driver/output/folder.h"
#include "plots/label.h"
#include "results/csv.h"
#include "results/facts.h"
#include "support/alloc.h"

/* Not an error: a run that a fault stopped is finished by the build that mends it. */
static void point_out_other_code(const char *folder, const text *then) {
    char *commit = value_of_key(then, "commit");
    if (!same(commit, RUNGS_COMMIT))
        complain("%s was begun by commit %s and this is %s, so its figures will come from both",
                 folder, commit, RUNGS_COMMIT);
    free(commit);
}

static bool is_unchanged(const char *folder, const char *key, const text *then, const text *now,
                         failure *why) {
    char *before = value_of_key(then, key), *after = value_of_key(now, key);
    bool ok = same(before, after);
    if (!ok && same(key, "plan"))
        describe_failure(why,
                         "%s holds a run of other cases, rungs or data; give only --resume and "
                         "--out to finish that one",
                         folder);
    else if (!ok)
        describe_failure(why, "%s was begun with %s '%s', and here it is '%s'", folder, key, before,
                         after);
    free(before);
    free(after);
    return ok;
}

static bool is_same_run(const journal *self, failure *why) {
    const char *folder = self->where.out;
    text then = {0}, now = {0};
    describe_folder(&now, self);
    bool ok = read_in_folder(folder, "machine.txt", &then, why);
    strings keys = strings_split("format,cpu,cpu_cores,gpu,cuda_launch_blocking,shard,label,"
                                 "plugin_compilers,plan,shard_cases",
                                 ',');
    for (size_t i = 0; ok && i < keys.count; i++)
        ok = is_unchanged(folder, keys.items[i], &then, &now, why);
    if (ok)
        point_out_other_code(folder, &then);
    strings_free(&keys);
    text_free(&then);
    text_free(&now);
    return ok;
}

static bool is_row_of(const journal *self, size_t piece, size_t contender_index,
                      named_record line) {
    if (self->cases) {
        const planned_case *planned = &self->cases->cases[piece];
        return same(cell_named(line, "rung"), planned->contenders[contender_index].rung->name) &&
               strtoull(cell_named(line, "n"), NULL, 10) == planned->job.n;
    }
    text name = {0};
    text_add_printable(&name, self->files.items[piece]);
    bool fits = same(cell_named(line, "file"), text_string(&name));
    text_free(&name);
    return fits;
}

typedef enum reading { PIECE_WHOLE, PIECE_CUT_OFF, PIECE_FOREIGN } reading;

static reading read_piece(const journal *self, size_t piece, const char **cursor,
                          standing *reached) {
    reading found = PIECE_WHOLE;
    size_t contender_index = 0;
    for (size_t left = rows_of_piece(self, piece); found == PIECE_WHOLE && left; left--) {
        strings cells = {0};
        named_record line = {&self->columns, &cells};
        if (!csv_read_record(cursor, ',', &cells))
            found = PIECE_CUT_OFF;
        else if (cells.count != self->columns.count ||
                 !is_row_of(self, piece, contender_index, line))
            found = PIECE_FOREIGN;
        else
            count_record(reached, line);
        if (self->cases)
            contender_index = row_end(&self->cases->cases[piece], contender_index);
        strings_free(&cells);
    }
    return found;
}

/* Pieces are saved in order, so those that are done are the first few. */
static bool count_saved_pieces(journal *self, const text *contents, size_t *whole_bytes) {
    text header = {0};
    csv_add_record(&header, &self->columns);
    reading found = starts_with(text_string(contents), header.chars) ? PIECE_WHOLE : PIECE_FOREIGN;
    *whole_bytes = header.length;
    while (found == PIECE_WHOLE && self->pieces_done < self->places.count) {
        const char *cursor = contents->chars + *whole_bytes;
        standing reached = self->reached;
        found = read_piece(self, self->pieces_done, &cursor, &reached);
        if (found == PIECE_WHOLE) {
            *whole_bytes = (size_t)(cursor - contents->chars);
            self->pieces_done++;
            self->reached = reached;
        }
    }
    text_free(&header);
    return found == PIECE_CUT_OFF || (found == PIECE_WHOLE && *whole_bytes == contents->length);
}

bool has_begun(const journal *self) {
    char *path = must_format("%s/%s", self->where.out, self->kind->file);
    struct stat facts;
    bool begun = stat(path, &facts) == 0 && facts.st_size > 0;
    free(path);
    return begun;
}

bool find_resume_point(journal *self, size_t *whole_bytes, failure *why) {
    const char *folder = self->where.out, *table = self->kind->file;
    text contents = {0};
    bool ok = is_same_run(self, why) && read_in_folder(folder, table, &contents, why) &&
              (count_saved_pieces(self, &contents, whole_bytes) ||
               fail(why, "%s/%s was edited, or begun by another build, so it cannot be resumed",
                    folder, table));
    text_free(&contents);
    return ok;
}
