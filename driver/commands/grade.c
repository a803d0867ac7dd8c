#include <stdlib.h>

#include "driver/grade/examine.h"
#include "driver/grade/sheet.h"
#include "driver/plan/selection.h"
#include "driver/plugin/build.h"
#include "driver/plugin/confine.h"
#include "driver/plugin/load.h"
#include "driver/sweep/sweep.h"
#include "support/alloc.h"
#include "support/files.h"

static bool read_exam(const arguments *given, exam *paper, failure *why) {
    const char *preset = argument(given, "preset");
    paper->checks = preset && same(preset, "quick") ? PRESET_CHECK_QUICK : PRESET_CHECK;
    return (!preset || same(preset, "quick") || same(preset, "full") ||
            fail(why, "grade's --preset is quick or full, not '%s'", preset)) &&
           read_seconds(given, "timeout", 10, &paper->call_seconds, why) &&
           read_seconds(given, "time-limit", USUAL_BUILD_SECONDS, &paper->time_limit, why);
}

static bool plan_exam(const arguments *given, plan *set, failure *why) {
    arguments problem_only = *given;
    problem_only.operands.count = 1;
    if (!plan_make(&(plan_request){&problem_only, PRESET_DEMO}, set, why))
        return false;
    const bench_case *timed = &set->cases[0].job;
    for (size_t i = 1; i < set->count; i++)
        if (set->cases[i].job.n != timed->n || !same(set->cases[i].job.data, timed->data))
            return fail(why, "grade times one case: give one --size and one --data");
    return true;
}

static bool files_exist(const strings *files, failure *why) {
    for (size_t i = 0; i < files->count; i++)
        if (!path_exists(files->items[i]))
            return fail(why, "there is no file %s", files->items[i]);
    return true;
}

/* Earlier marks are replaced only if the user names their file. */
static char *sheet_path(const arguments *given) {
    if (argument(given, "output"))
        return must_strdup(argument(given, "output"));
    char *path = must_strdup("grades.csv");
    for (int attempt = 2; path_exists(path); attempt++) {
        free(path);
        path = must_format("grades-%d.csv", attempt);
    }
    return path;
}

/* The CSV is saved after each submission, so that an interruption loses little. */
static int grade_all(const exam *paper, const strings *files, sheet *marks, const char *path) {
    failure why;
    size_t passed = 0, on_target = 0;
    begin_sheet(marks, files);
    for (size_t i = 0; i < files->count; i++) {
        mark found;
        if (!examine(paper, files->items[i], &found, &why))
            return reject(&why);
        if (confinement_was_interrupted()) {
            complain("interrupted after %zu of %zu files", i, files->count);
            return EXIT_INTERRUPTED;
        }
        add_mark(marks, files->items[i], &found);
        passed += found.verdict == MARK_PASSED;
        on_target += meets_target(&found, marks->goal);
        if (!write_file(path, marks->csv.chars, marks->csv.length, &why))
            return reject(&why);
    }
    printf("%zu of %zu passed", passed, files->count);
    if (marks->target_typed)
        printf(", and %zu met the target of %s", on_target, marks->target_typed);
    putchar('\n');
    fflush(stdout);
    complain("the marks are in %s", path);
    return on_target == files->count ? EXIT_WELL : EXIT_RUNG_FAILED;
}

static int execute(const arguments *given) {
    if (given->operands.count < 2) {
        complain("grade takes a problem and files, as in: rungs grade scan submissions/*.cu");
        return EXIT_BAD_INPUT;
    }
    const strings files = {given->operands.items + 1, given->operands.count - 1};
    plan set = {0};
    exam paper = {&set, given};
    sheet marks = {.target_typed = argument(given, "target")};
    char *path = sheet_path(given);
    failure why;
    bool ok = (ends_with(path, ".csv") || fail(&why, "-o must name a .csv file, not %s", path)) &&
              read_exam(given, &paper, &why) && plan_exam(given, &set, &why) &&
              files_exist(&files, &why);
    marks.timed = ok ? &set.cases[0].job : NULL;
    ok = ok &&
         parse_target(marks.target_typed, rate_unit_of(marks.timed->problem), &marks.goal, &why);
    int status = ok ? grade_all(&paper, &files, &marks, path) : reject(&why);
    free(path);
    text_free(&marks.csv);
    plan_free(&set);
    return status;
}

static bool add_options(const strings *words, options *list, failure *why) {
    if (!load_plugins_named(words, why))
        return false;
    add_data_options(list);
    add_parameter_options(list);
    return true;
}

static const command grade_command = {
    .name = "grade",
    .order = 110,
    .usage = "PROBLEM FILE... [options]",
    .summary = "build, check and time other people's rungs, each in its own process",
    .details = "Each file is a plugin with one rung: see `rungs new`. --size, --data and the\n"
               "problem's parameters choose the timed case. With a list, such as --op\n"
               "sum,affine, the first is timed and a submission must take them all.\n\n"
               "This is not a sandbox: a submission runs with all of your rights.\n",
    .examples = "  rungs grade scan submissions/*.cu --target 50%\n"
                "  rungs grade scan submissions/*.cu --op sum,affine --size 2^26 -o lab3.csv\n"
                "  rungs grade histogram mine.c --preset quick --target 2GB/s\n",
    .options =
        (const option[]){
            {"target", "SPEED", "a rate (500GB/s), a time (2.5ms) or a share of the ceiling (80%)"},
            {"output", "FILE", "the CSV (default grades.csv, or grades-2.csv if that exists)", 'o'},
            {"preset", "NAME", "check's full cases (the default), or quick"},
            {"timeout", "S", "seconds that one call, or loading, may take (default 10)"},
            {"time-limit", "S",
             "seconds for compiling a file, and for all of its cases (default "
             "300 each)"},
            {"size", "N", "elements in the timed case"},
            {"plugin", "LIST", "the problem, where it is one of your own"},
            {"seed", "N", "the generators' seed (default 1)"},
            {0}},
    .add_options = add_options,
    .run = execute,
};
REGISTER_COMMAND(grade_command)
