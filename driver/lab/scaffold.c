#include "driver/lab/scaffold.h"

#include <stdlib.h>
#include <sys/random.h>

#include "driver/lab/folders.h"
#include "driver/lab/roster.h"
#include "driver/plugin/vet.h"
#include "results/record.h"
#include "support/alloc.h"
#include "support/files.h"

static bool is_free(const char *folder, failure *why) {
    return !path_exists(folder) || (is_folder(folder) && folder_is_empty(folder)) ||
           fail(why, "%s exists already, and is left as it is", folder);
}

static void add_groups(text *out, const problem *task, bool on_gpu) {
    unsigned seed = 0;
    if (getrandom(&seed, sizeof seed, 0) < 0)
        seed = (unsigned)(1e6 * seconds_now());
    text_addf(out,
              "\n# A group gives its points if every one of its cases is right. Each line has\n"
              "# options of `rungs run`, and what it leaves out is as in `rungs demo`.\n"
              "group small 20\n    --size 1,2,32,1024\n\n"
              "group ragged 20\n    --size 0,33,1000,10007\n\n"
              "# `rungs new --handout` leaves hidden groups out.\n"
              "hidden group unseen 20\n    --size 4099,65537 --seed %u\n\n"
              "# One case, with points for being right and more for each speed that is reached: a\n"
              "# rate, a time, a share of the ceiling, or a rung such as %s/tuned.\n"
              "timed speed 10\n    --size 2^%d\n    reach 0.1%s 10\n    reach 25%% 10\n"
              "    reach 60%% 10\n",
              seed, on_gpu ? "gpu" : "cpu", (task->counts_operations ? 16 : 20) + (on_gpu ? 2 : 0),
              rate_unit_of(task));
}

bool write_lab(const problem *task, const char *folder, const char *file, const text *starter,
               bool own_problem, failure *why) {
    if (*file == '.' || file[strspn(file, RUNG_NAME_CHARACTERS)])
        return fail(why, "--file takes a name alone, of letters, digits and -_.+, not '%s'", file);
    char *declaration = must_format("problem%s", strrchr(file, '.'));
    char *starters = must_format("%s/starter", folder);
    text rules = {0}, quoted = {0};
    text_addf(&rules, "# To try your work on the public groups: rungs grade --lab THIS_FOLDER %s\n",
              file);
    if (own_problem)
        text_addf(&rules, "plugin %s\n", declaration);
    text_addf(&rules, "problem %s\nfiles %s\n", task->name, file);
    add_groups(&rules, task, ends_with(file, ".cu"));
    bool ok = is_free(folder, why) && write_into(folder, LAB_FILE, &rules, why) &&
              write_into(starters, file, starter, why) &&
              (!own_problem || write_into(folder, declaration, starter, why));
    text_add_shell_word(&quoted, folder);
    if (ok)
        printf("%s holds a lab on %s. Edit its " LAB_FILE
               " and its starter, which is a right answer "
               "now. Then:\n  rungs grade --lab %s %s/starter/%s\n  rungs new --handout %s public\n"
               "  rungs grade --lab %s CLASS_FOLDER --out marks\n",
               folder, task->name, quoted.chars, quoted.chars, file, quoted.chars, quoted.chars);
    text_free(&rules);
    text_free(&quoted);
    free(declaration);
    free(starters);
    return ok;
}

/* Whether a line that is not a comment has the name as a word, or as an item of a list. */
static bool is_named_in(const text *rules, const char *name) {
    strings lines = strings_split(text_string(rules), '\n');
    bool named = false;
    for (size_t i = 0; i < lines.count; i++) {
        char *line = lines.items[i], *rest;
        line[strcspn(line, "#")] = '\0';
        for (char *word = strtok_r(line, " \t\r,=", &rest); word;
             word = strtok_r(NULL, " \t\r,=", &rest))
            named |= same(word, name);
    }
    strings_free(&lines);
    return named;
}

bool write_handout(const char *lab_folder, const char *folder, failure *why) {
    lab task;
    strings own = {0}, starters = {0};
    char *from = must_format("%s/starter", lab_folder), *to = must_format("%s/starter", folder);
    bool ok = read_lab(lab_folder, false, &task, why) && is_free(folder, why) &&
              write_into(folder, LAB_FILE, &task.public_part, why);
    add_entries(lab_folder, S_IFREG, true, &own);
    add_entries(from, S_IFREG, true, &starters);
    for (size_t i = 0; ok && i < own.count; i++) {
        const char *name = basename(own.items[i]);
        if (!same(name, LAB_FILE) && strings_find(&task.files, name) < 0 &&
            (is_header(name) || is_named_in(&task.public_part, name)))
            ok = copy_into(folder, name, own.items[i], why);
    }
    for (size_t i = 0; ok && i < starters.count; i++)
        ok = copy_into(to, basename(starters.items[i]), starters.items[i], why);
    if (ok)
        printf("%s holds the lab without its hidden groups.\n", folder);
    strings_free(&own);
    strings_free(&starters);
    lab_free(&task);
    free(from);
    free(to);
    return ok;
}
