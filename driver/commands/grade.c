#include <stdlib.h>

#include "driver/grade/examine.h"
#include "driver/grade/sheet.h"
#include "driver/lab/class.h"
#include "driver/output/journal.h"
#include "driver/plan/selection.h"
#include "driver/plugin/build.h"
#include "driver/plugin/load.h"
#include "driver/process/confine.h"
#include "driver/sweep/sweep.h"
#include "results/csv.h"
#include "results/facts.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/hash.h"

static const command grade_command;

static bool read_exam(const arguments *given, exam *paper, failure *why) {
    const char *preset = argument(given, "preset");
    paper->preset = preset && same(preset, "quick") ? PRESET_CHECK_QUICK : PRESET_CHECK;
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
static char *sheet_path(const arguments *given, const placement *where) {
    if (argument(given, "output"))
        return must_strdup(argument(given, "output"));
    if (where->out)
        return must_format("%s/%s", where->out, GRADES_TABLE.file);
    char *stem = where->which.count
                     ? must_format("grades-%zu-of-%zu", where->which.index, where->which.count)
                     : must_strdup("grades");
    char *path = must_format("%s.csv", stem);
    for (int attempt = 2; path_exists(path); attempt++) {
        free(path);
        path = must_format("%s-%d.csv", stem, attempt);
    }
    free(stem);
    return path;
}

/* Changes with the timed case, the rules, the compilers' flags or any of the files. */
static uint64_t exam_fingerprint(const exam *paper, const arguments *given, const strings *files) {
    static const char *const rules[] = {"target", "preset", "timeout", "time-limit"};
    text all = {0};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        add_fact(&all, rules[i], argument(given, rules[i]));
    describe_compiler_settings(&all);
    failure unused;
    for (size_t i = 0; i < files->count; i++) {
        add_fact(&all, "file", files->items[i]);
        read_file(files->items[i], &all, &unused);
    }
    uint64_t hash = hash_more(plan_fingerprint(paper->set), all.chars, all.length);
    text_free(&all);
    return hash;
}

/* Marks are saved after each submission, so that an interruption loses little. */
static bool save_marks(journal *kept, const text *latest, text *all, const char *path,
                       failure *why) {
    text_add(all, text_string(latest));
    return journal_add(kept, latest, why) &&
           (kept->where.out || write_file(path, all->chars, all->length, why));
}

static void print_totals(const sheet *marks, const journal *kept, const char *path) {
    printf("%zu of %zu passed", marks->passed, kept->files.count - kept->pieces_done);
    if (marks->target_typed)
        printf(", and %zu met the target of %s", marks->on_target, marks->target_typed);
    if (kept->pieces_done)
        printf("; %zu more were already marked", kept->pieces_done);
    putchar('\n');
    fflush(stdout);
    complain("the marks are in %s", path);
}

static int grade_all(const exam *paper, journal *kept, sheet *marks, const char *path) {
    const strings *files = &kept->files;
    text all = {0};
    failure why;
    begin_sheet(marks, files);
    csv_add_record(&all, &kept->columns);
    bool ok = files->count || save_marks(kept, &(text){0}, &all, path, &why);
    size_t done = kept->pieces_done;
    for (; ok && done < files->count; done++) {
        mark found;
        text latest = {0};
        ok = examine(paper, files->items[done], &found, &why);
        if (!ok || confinement_was_interrupted())
            break;
        kept->times_the_cpu |= found.timed.seconds.value > 0 && starts_with(found.rung, "cpu/");
        add_mark(marks, files->items[done], &found, &latest);
        ok = save_marks(kept, &latest, &all, path, &why);
        text_free(&latest);
    }
    text_free(&all);
    if (!ok)
        return reject(&why);
    if (done < files->count) {
        complain("interrupted after %zu of %zu files", done, files->count);
        return EXIT_INTERRUPTED;
    }
    print_totals(marks, kept, path);
    return journal_verdict(kept, EXIT_WELL);
}

static int grade_files(const arguments *given, const arguments *latest, const placement *where) {
    (void)latest;
    if (unclaimed_argument(given, "lab"))
        return grade_lab(given, where);
    if (unclaimed_argument(given, "student") || unclaimed_argument(given, "resample")) {
        complain("--student and --resample are for --lab");
        return EXIT_BAD_INPUT;
    }
    if (given->operands.count < 2) {
        complain("grade takes a problem and files, as in: rungs grade scan submissions/*.cu");
        return EXIT_BAD_INPUT;
    }
    const strings files = {given->operands.items + 1, given->operands.count - 1};
    plan set = {0};
    arguments checks = {0};
    strings_add(&checks.operands, given->operands.items[0]);
    strings_add(&checks.names, "seed");
    strings_add(&checks.values, argument(given, "seed") ? argument(given, "seed") : "1");
    const arguments usual_settings = {0};
    heat timed = {.settings = &usual_settings};
    exam paper = {given->operands.items[0], .lines = &checks, .line_count = 1, .timed = &timed,
                  .set = &set};
    sheet marks = {.target_typed = argument(given, "target")};
    journal kept = {&GRADES_TABLE, given, *where, mark_columns()};
    char *path = sheet_path(given, where);
    failure why;
    bool ok = (ends_with(path, ".csv") || fail(&why, "-o must name a .csv file, not %s", path)) &&
              (!where->out || !argument(given, "output") ||
               fail(&why, "give -o for one file of marks, or --out for a folder, but not both")) &&
              read_exam(given, &paper, &why) && plan_exam(given, &set, &why) &&
              files_exist(&files, &why);
    marks.timed = ok ? &set.cases[0].job : NULL;
    timed.planned = set.cases;
    timed.call_seconds = paper.call_seconds;
    kept.fingerprint = ok && where->out ? exam_fingerprint(&paper, given, &files) : 0;
    ok = ok &&
         parse_target(marks.target_typed, rate_unit_of(marks.timed->problem), &marks.goal, &why) &&
         take_share_of_files(&kept, &files, &why) && journal_open(&kept, &why);
    int status = ok ? EXIT_WELL : reject(&why);
    for (size_t i = kept.pieces_done; ok && where->dry_run && i < kept.files.count; i++)
        puts(kept.files.items[i]);
    if (ok && !where->dry_run)
        status = grade_all(&paper, &kept, &marks, path);
    free(path);
    journal_free(&kept);
    plan_free(&set);
    arguments_free(&checks);
    return status;
}

static int execute(const arguments *given) {
    return run_in_place(&grade_command, given, grade_files);
}

static bool add_options(const strings *words, options *list, failure *why) {
    if (!load_plugins_named(words, why))
        return false;
    add_data_options(list);
    add_parameter_options(list);
    add_placement_options(list);
    add_unclaimed_options(list, LAB_OPTIONS);
    return true;
}

static const command grade_command = {
    .name = "grade",
    .order = 110,
    .usage = "PROBLEM FILE... | --lab DIR CLASS_FOLDER|FILE... [options]",
    .summary = "build, check and time other people's rungs, each in its own process",
    .details = "Each file is a plugin with one rung: see `rungs new`. --size, --data and the\n"
               "problem's parameters choose the timed case. With a list, such as --op\n"
               "sum,affine, the first is timed and a submission must take them all.\n\n"
               "With --lab, the lab's own file gives the cases and the points. A folder is a\n"
               "class, with a folder for each student. Files are yours, for the public groups.\n\n"
               "This is not a sandbox: a submission runs with all of your rights.\n",
    .examples = "  rungs grade scan submissions/*.cu --target 50%\n"
                "  rungs grade scan submissions/*.cu --op sum,affine --size 2^26 -o lab3.csv\n"
                "  rungs grade histogram mine.c --preset quick --target 2GB/s\n"
                "  rungs grade --lab lab3 submissions --out marks\n"
                "  rungs grade --lab lab3 scan.cu\n",
    .options =
        (const option[]){
            {"target", "SPEED", "a rate (500GB/s), a time (2.5ms) or a share of the ceiling (80%)"},
            {"output", "FILE", "the CSV (default grades.csv, or grades-2.csv if that exists)", 'o'},
            {"out", "DIR",
             "instead, a folder that also records the machine, for merge or --resume"},
            {"resume", NULL, "finish the interrupted grading in --out"},
            {"dry-run", NULL, "list the files that would be graded"},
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
