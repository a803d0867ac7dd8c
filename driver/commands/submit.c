/* rungs submit: a command as a Slurm job array. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/cli/command.h"
#include "driver/cluster/shard.h"
#include "driver/cluster/slurm.h"
#include "driver/process/confine.h"
#include "driver/sweep/sweep.h"
#include "support/alloc.h"
#include "support/files.h"

enum { PLANNING_SECONDS = 3600 };

static bool is_for_the_tasks(const char *name) {
    static const char *const own[] = {"shards", "sbatch", "dry-run",  "out",
                                      "output", "resume", "no-charts"};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (same(name, own[i]))
            return false;
    return true;
}

static bool read_work(const arguments *given, submission *job, failure *why) {
    job->kind = given->operands.count ? table_of_command(given->operands.items[0]) : NULL;
    if (!job->kind || !argument(given, "shards"))
        return fail(why, "submit takes --shards and then run, check or grade, as in: rungs submit "
                         "--shards 8 run scan --preset full");
    if (argument(given, "shard"))
        return fail(why, "submit gives each task its --shard; say only how many, with --shards");
    for (size_t i = 1; i < given->operands.count; i++)
        strings_add(&job->operands, given->operands.items[i]);
    for (size_t i = 0; i < given->names.count; i++)
        if (is_for_the_tasks(given->names.items[i]))
            APPEND(job->options.items, job->options.count,
                   must_format("--%s=%s", given->names.items[i], given->values.items[i]));
    job->copy = argument(given, "output");
    job->draws = job->kind == &RESULTS_TABLE && !flag_given(given, "no-charts");
    uint64_t shards = 0;
    bool ok = parse_count_option("shards", argument(given, "shards"), 1, MOST_SHARDS, &shards, why);
    job->shards = shards;
    return ok && read_sbatch_options(argument(given, "sbatch"), &job->sbatch_options, why);
}

static bool find_places(const arguments *given, submission *job, failure *why) {
    job->out = argument(given, "out") ? must_strdup(argument(given, "out")) : dated_folder();
    for (size_t end = strlen(job->out); end > 1 && job->out[end - 1] == '/'; end--)
        job->out[end - 1] = '\0';
    job->shards_folder = must_format("%s.shards", job->out);
    job->program = realpath("/proc/self/exe", NULL);
    job->working_folder = getcwd(NULL, 0);
    if (!job->program || !job->working_folder)
        return fail(why, "cannot find this program or the working folder: %s", strerror(errno));
    char *inside = must_format("%s/.", job->out);
    bool is_free = !path_exists(job->out) || (path_exists(inside) && folder_is_empty(job->out));
    free(inside);
    return is_free ||
           fail(why, "%s is not empty, and is never overwritten; choose another --out", job->out);
}

static void plan_only(void *context) {
    const submission *job = context;
    const command *chosen = command_named(job->kind->command);
    strings words = strings_split("--dry-run", ' ');
    for (size_t i = 0; i < job->options.count; i++)
        if (!starts_with(job->options.items[i], "--device="))
            strings_add(&words, job->options.items[i]);
    if (job->copy)
        APPEND(words.items, words.count, must_format("--output=%s", job->copy));
    strings_add(&words, "--");
    for (size_t i = 0; i < job->operands.count; i++)
        strings_add(&words, job->operands.items[i]);
    arguments parsed;
    failure why;
    if (!freopen("/dev/null", "w", stdout))
        _exit(EXIT_BAD_INPUT);
    _exit(parse_arguments(chosen, &words, &parsed, &why) ? chosen->run(&parsed) : reject(&why));
}

/* A mistake is found now, and not by every task after its wait in the queue. What a good plan says
 * is about this machine and not the nodes, so it is not shown. */
static int rehearse(submission *job) {
    text said = {0};
    bool is_sound = confine(plan_only, job, PLANNING_SECONDS, &said).wait_status == 0;
    if (!is_sound)
        fputs(said.length ? said.chars : "rungs: the command could not be planned\n", stderr);
    text_free(&said);
    return confinement_was_interrupted() ? EXIT_INTERRUPTED : is_sound ? EXIT_WELL : EXIT_BAD_INPUT;
}

static int execute(const arguments *given) {
    submission job = {0};
    failure why;
    bool ok = read_work(given, &job, &why) && find_places(given, &job, &why);
    int status = ok ? rehearse(&job) : reject(&why);
    if (status == EXIT_WELL && flag_given(given, "dry-run"))
        print_submission(&job);
    else if (status == EXIT_WELL && !send_submission(&job, &why))
        status = reject(&why);
    submission_free(&job);
    return status;
}

/* Those of the command that is submitted. It is the first such word that is no option's value. */
static bool add_options(const strings *words, options *list, failure *why) {
    const command *chosen = NULL;
    for (size_t i = 0; !chosen && i < words->count; i++) {
        const char *before = i ? words->items[i - 1] : "";
        bool is_value = *before == '-' && !strchr(before, '=') && !same(before, "--dry-run") &&
                        !same(before, "--") && !(i > 1 && same(words->items[i - 2], "--sbatch"));
        if (!is_value && table_of_command(words->items[i]))
            chosen = command_named(words->items[i]);
    }
    options theirs = {0};
    bool ok = !chosen || collect_options(chosen, words, &theirs, why);
    for (size_t i = 0; i < theirs.count; i++)
        if (!same(theirs.items[i].name, "out") && !same(theirs.items[i].name, "dry-run"))
            APPEND(list->items, list->count, theirs.items[i]);
    free(theirs.items);
    /* For run and check, -o is --out. */
    for (size_t i = 0; chosen && !same(chosen->name, "grade") && i < list->count; i++)
        if (same(list->items[i].name, "out"))
            list->items[i].letter = 'o';
    return ok;
}

static const command submit_command = {
    .name = "submit",
    .order = 76,
    .usage = "--shards N [options] run|check|grade ...",
    .summary = "send a command to Slurm as a job array, and then merge its shards",
    .details = "The shards, scripts and logs go in DIR.shards. A task that is requeued goes on\n"
               "from what it has saved, and so does the same command submitted again. The\n"
               "nodes must see this program and the working folder under the same names.\n",
    .examples = "  rungs submit --shards 8 --sbatch '--gres=gpu:1 -c 16' run --preset full\n"
                "  rungs submit --shards 20 grade scan submissions/*.cu --out lab3\n"
                "  rungs submit --shards 4 --dry-run run scan --size 2^10..2^30\n",
    .options =
        (const option[]){
            {"shards", "N", "the number of tasks in the array"},
            {"sbatch", "OPTIONS", "for both calls of sbatch, such as '--partition=gpu --time=30'",
             .takes_dashes = true},
            {"out", "DIR", "a new or empty folder for the merge (default rungs-results/DATE-TIME)"},
            {"dry-run", NULL, "print the scripts and the sbatch commands, and submit nothing"},
            {0}},
    .add_options = add_options,
    .run = execute,
};
REGISTER_COMMAND(submit_command)
