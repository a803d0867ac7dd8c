#include "driver/lab/class.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "driver/lab/feedback.h"
#include "driver/lab/folders.h"
#include "driver/lab/publish.h"
#include "driver/output/journal.h"
#include "driver/plugin/adapters.h"
#include "plots/label.h"
#include "results/facts.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/hash.h"

#define UNFINISHED_FOLDER "unfinished"

const option LAB_OPTIONS[] = {
    {"lab", "DIR", "an assignment, with its own cases and points: see `rungs new --lab`"},
    {"student", "NAME", "with --lab: the folder or files are this one student's, for every group"},
    {"resample", "S",
     "with --lab: seconds to sample on while a goal is too close to call (default 30)"},
    {0}};

typedef struct marking {
    lab task;
    roster class;
    limits allowed;
    journal kept;
    bool is_class;
    student *students; /* of this shard, and not yet in its table */
    size_t count;
} marking;

static bool read_options(const arguments *given, limits *allowed, failure *why) {
    const char *stray = first_option_outside(
        given,
        "lab,student,resample,out,output,resume,dry-run,timeout,time-limit,device,label,shard");
    const char *copy = argument(given, "output");
    if (stray)
        return fail(why, "--%s does not go with --lab: the lab's " LAB_FILE " chooses the cases",
                    stray);
    if (!given->operands.count)
        return fail(why,
                    "--lab takes a class's folder, or your own files, as in: rungs grade --lab "
                    "lab3 scan.cu");
    return (!copy || ends_with(copy, ".csv") ||
            fail(why, "-o must name a .csv file, not %s", copy)) &&
           read_seconds(given, "timeout", 10, &allowed->call_seconds, why) &&
           read_seconds(given, "time-limit", USUAL_BUILD_SECONDS, &allowed->time_limit, why) &&
           read_seconds(given, "resample", 30, &allowed->resample_seconds, why);
}

static void add_contents(text *all, const strings *paths) {
    failure unused;
    for (size_t i = 0; i < paths->count; i++) {
        add_fact(all, "file", basename(paths->items[i]));
        read_file(paths->items[i], all, &unused);
    }
}

/* Changes with the lab, the limits, the compilers' flags or any student's files. */
static uint64_t class_fingerprint(const marking *self) {
    const lab *task = &self->task;
    text all = {0};
    strings own = {0};
    failure unused;
    text_add_bytes(&all, (const char *)&self->allowed, sizeof self->allowed);
    describe_compiler_settings(&all);
    read_in_folder(task->folder, LAB_FILE, &all, &unused);
    add_entries(task->folder, S_IFREG, true, &own);
    for (size_t i = 0; i < own.count; i++)
        if (is_header(own.items[i]) ||
            (task->adapter && same(basename(own.items[i]), task->adapter)))
            read_file(own.items[i], &all, &unused);
    strings_free(&own);
    uint64_t hash = task->fingerprint;
    for (size_t i = 0; i < self->class.paths.count; i++) {
        strings found = {0};
        add_fact(&all, "student", self->class.names.items[i]);
        if (find_files(task, &self->class, self->class.paths.items[i], &found, &unused))
            add_contents(&all, &found);
        hash = hash_more(hash, all.chars, all.length);
        strings_free(&found);
        text_free(&all);
    }
    return hash;
}

static bool check_everyone(marking *self, failure *why) {
    const journal *kept = &self->kept;
    bool ok = true;
    for (size_t i = kept->pieces_done;
         ok && i < kept->files.count && !confinement_was_interrupted(); i++) {
        size_t place = kept->places.items[i];
        APPEND(self->students, self->count,
               (student){kept->files.items[i], self->class.names.items[place],
                         must_format("%s/" UNFINISHED_FOLDER "/%zu", kept->where.out, place + 1),
                         .marks = must_share(self->task.count * sizeof(mark))});
        student *one = &self->students[self->count - 1];
        if (self->is_class)
            complain("checking %zu of %zu: %s", i + 1, kept->files.count,
                     make_label("%s", one->name).chars);
        ok = check_student(&self->task, &self->class, self->allowed, one, why);
    }
    return ok;
}

static void print_student(const marking *self, const student *one) {
    score total = score_of(&self->task, one);
    text caveats = {0};
    for (size_t i = 0; i < self->task.count; i++) {
        text words = {0};
        add_heading(&words, &self->task.groups[i], &one->marks[i]);
        text_add(&words, "\n");
        add_feedback(&words, &self->task, one, i);
        text_replace(&words, "\n", "\n    ");
        if (!self->is_class)
            printf("%.*s\n", (int)(words.length - strlen("    ")), words.chars);
        add_caveats(&caveats, &self->task.groups[i], &one->marks[i]);
        text_free(&words);
    }
    printf("%6.10g of %.10g  %-13s %s\n", total.points, total.most,
           mark_verdict_name(total.first_failed ? total.first_failed->verdict : MARK_PASSED),
           make_label("%s", one->name).chars);
    if (self->is_class && caveats.length)
        printf("         %s\n", caveats.chars);
    text_free(&caveats);
}

/* The rows go last and together: a student who has one is finished. */
static bool save_everyone(marking *self, failure *why) {
    const char *out = self->kept.where.out;
    text records = {0};
    bool ok = true;
    for (const student *one = self->students; ok && one < self->students + self->count; one++) {
        char *folder = self->is_class
                           ? must_format("%s/" STUDENTS_FOLDER "/%s", out, basename(one->path))
                           : must_strdup(out);
        ok = save_feedback(folder, &self->task, one, why);
        add_student_record(&records, &self->task, one);
        print_student(self, one);
        free(folder);
    }
    fflush(stdout);
    ok = ok && journal_add(&self->kept, &records, why);
    char *unfinished = must_format("%s/" UNFINISHED_FOLDER, out);
    if (ok)
        remove_folder(unfinished);
    free(unfinished);
    text_free(&records);
    return ok;
}

static bool copy_table(const char *out, const char *path, failure *why) {
    text table = {0};
    bool ok = read_in_folder(out, GRADES_TABLE.file, &table, why) &&
              write_file(path, table.chars, table.length, why);
    text_free(&table);
    return ok;
}

static int mark_everyone(marking *self) {
    const char *out = self->kept.where.out, *copy = argument(self->kept.given, "output");
    failure why;
    if (!check_everyone(self, &why) && !confinement_was_interrupted())
        return reject(&why);
    for (size_t i = 0; self->count && i < self->task.count && !confinement_was_interrupted(); i++) {
        const group *part = &self->task.groups[i];
        if (part->timed && self->is_class)
            complain("timing the class on %s", part->name);
        if (part->timed)
            time_class(&self->task, i, self->allowed, self->students, self->count);
    }
    if (confinement_was_interrupted()) {
        complain("interrupted; to go on: rungs grade --resume --out %s", out);
        return EXIT_INTERRUPTED;
    }
    if (!save_everyone(self, &why) || (copy && !copy_table(out, copy, &why)))
        return reject(&why);
    if (self->is_class && !self->kept.where.which.count)
        draw_leaderboards(out);
    complain("the marks and the feedback are in %s", out);
    return journal_verdict(&self->kept, EXIT_WELL);
}

static bool prepare(marking *self, const arguments *given, failure *why) {
    const char *name = argument(given, "student");
    lab *task = &self->task;
    if (!read_options(given, &self->allowed, why))
        return false;
    self->is_class = !name && is_folder(given->operands.items[0]);
    if (!read_lab(argument(given, "lab"), name || self->is_class, task, why) ||
        !plan_lab(task, why) || !read_roster(task, &given->operands, name, &self->class, why))
        return false;
    if (task->adapter)
        accept_adapters();
    for (size_t i = 0; i < task->count; i++)
        self->kept.times_the_cpu |= task->groups[i].timed && same(task->groups[i].side, "cpu/");
    self->kept.columns = class_columns(task);
    self->kept.fingerprint = class_fingerprint(self);
    return take_share_of_files(&self->kept, &self->class.paths, why) &&
           journal_open(&self->kept, why);
}

int grade_lab(const arguments *given, const placement *where) {
    marking self = {.kept = {&GRADES_TABLE, given, *where}};
    char *out = where->out ? must_strdup(where->out) : dated_folder();
    self.kept.where.out = out;
    failure why;
    int status = prepare(&self, given, &why) ? EXIT_WELL : reject(&why);
    for (size_t i = self.kept.pieces_done; !status && where->dry_run && i < self.kept.files.count;
         i++)
        puts(make_label("%s", self.kept.files.items[i]).chars);
    if (status == EXIT_WELL && !where->dry_run)
        status = mark_everyone(&self);
    for (student *one = self.students; one < self.students + self.count; one++) {
        munmap(one->marks, self.task.count * sizeof(mark));
        built_plugin_free(&one->built);
        strings_free(&one->words);
        free(one->kept_in);
    }
    free(self.students);
    journal_free(&self.kept);
    roster_free(&self.class);
    lab_free(&self.task);
    free(out);
    return status;
}
