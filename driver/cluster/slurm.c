#include "driver/cluster/slurm.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/alloc.h"
#include "support/files.h"

void submission_free(submission *job) {
    strings_free(&job->options);
    strings_free(&job->operands);
    strings_free(&job->sbatch_options);
    free(job->program);
    free(job->working_folder);
    free(job->out);
    free(job->shards_folder);
}

/* Returns the end of the word, or null if a quote is left open. */
static const char *read_word(const char *c, text *word) {
    char quote = 0;
    for (; *c && (quote || !strchr(" \t\n", *c)); c++) {
        if (quote ? *c == quote : *c == '\'' || *c == '"') {
            quote = (char)(quote ? 0 : *c);
            continue;
        }
        c += *c == '\\' && c[1] && (!quote || (quote == '"' && strchr("\"\\", c[1])));
        text_add_bytes(word, c, 1);
    }
    return quote ? NULL : c;
}

bool read_sbatch_options(const char *typed, strings *words, failure *why) {
    for (const char *c = typed ? typed : ""; *(c += strspn(c, " \t\n"));) {
        text word = {0};
        c = read_word(c, &word);
        strings_add(words, text_string(&word));
        text_free(&word);
        const char *last = words->items[words->count - 1];
        if (!c)
            return fail(why, "--sbatch has a quote that is not closed: %s", typed);
        if (starts_with(last, "--array") || starts_with(last, "-a") || starts_with(last, "--wrap"))
            return fail(why, "--sbatch cannot take %s: submit makes the array and its script",
                        last);
    }
    return true;
}

/* Everything of the user's reaches a script through here, as one quoted word. */
static void add_word(text *script, const char *before, const char *word) {
    text_add(script, before);
    text_add_shell_word(script, word);
}

static void begin_script(text *script, const submission *job, const char *purpose) {
    text_addf(script, "#!/bin/bash\n# %s\n", purpose);
    add_word(script, "cd -- ", job->working_folder);
    add_word(script, " || exit 2\nrungs=", job->program);
    add_word(script, "\nshards=", job->shards_folder);
    text_add(script, "\n");
}

static void write_task(text *script, const submission *job) {
    bool plain_operands = true;
    for (size_t i = 0; i < job->operands.count; i++)
        plain_operands &= job->operands.items[i][0] != '-';
    begin_script(script, job, "One shard. Run again, it goes on from what it has saved.");
    text_addf(script, "exec \"$rungs\" %s", job->kind->command);
    for (size_t i = 0; plain_operands && i < job->operands.count; i++)
        add_word(script, " ", job->operands.items[i]);
    for (size_t i = 0; i < job->options.count; i++)
        add_word(script, " ", job->options.items[i]);
    text_addf(script,
              " \\\n    --shard \"$SLURM_ARRAY_TASK_ID/%zu\" "
              "--out=\"$shards/shard-$SLURM_ARRAY_TASK_ID\" --resume%s",
              job->shards, job->kind == &RESULTS_TABLE ? " --no-charts" : "");
    for (size_t i = 0; !plain_operands && i < job->operands.count; i++)
        add_word(script, i ? " " : " -- ", job->operands.items[i]);
    text_add(script, "\n");
}

static void write_merge(text *script, const submission *job) {
    begin_script(script, job, "Joins the shards, or names those that are missing or unfinished.");
    add_word(script, "out=", job->out);
    text_addf(script, "\n\"$rungs\" merge --out=\"$out\" -- \"$shards\"/shard-{1..%zu}\n",
              job->shards);
    text_add(script, "status=$?\n[ $status -lt 2 ] || exit $status\n");
    if (job->copy) {
        text_addf(script, "cp -- \"$out/%s\"", job->kind->file);
        add_word(script, " ", job->copy);
        text_add(script, " || status=2\n");
    }
    if (job->draws)
        text_add(script, "! command -v gnuplot >/dev/null || \"$rungs\" plot -- \"$out\"\n");
    text_add(script, "exit $status\n");
}

/* Slurm expands % in a log's name, and has no way to keep a backslash: then it chooses the name. */
static void add_log_option(strings *words, const submission *job, const char *name) {
    text option = {0};
    char *folder = *job->shards_folder == '/'
                       ? must_strdup(job->shards_folder)
                       : must_format("%s/%s", job->working_folder, job->shards_folder);
    text_add(&option, "--output=");
    for (const char *c = folder; *c; c++)
        text_add_bytes(&option, *c == '%' ? "%%" : c, *c == '%' ? 2 : 1);
    text_addf(&option, "/logs/%s.log", name);
    if (!strchr(folder, '\\'))
        strings_add(words, option.chars);
    text_free(&option);
    free(folder);
}

/* The array's command if `array` is null, and else that of the merge which waits for it. The user's
 * options come after those that they may replace. */
static strings sbatch_command(const submission *job, const char *array) {
    strings words = strings_split("sbatch --parsable --requeue --open-mode=append", ' ');
    APPEND(words.items, words.count,
           must_format("--job-name=rungs-%s", array ? "merge" : job->kind->command));
    add_log_option(&words, job, array ? "merge" : "%a");
    for (size_t i = 0; i < job->sbatch_options.count; i++)
        strings_add(&words, job->sbatch_options.items[i]);
    /* Not afterok: a rung that is wrong fails its task, and its row is still wanted. */
    APPEND(words.items, words.count,
           array ? must_format("--dependency=afterany:%s", array)
                 : must_format("--array=1-%zu", job->shards));
    APPEND(words.items, words.count,
           must_format("%s%s/%s.sh", *job->shards_folder == '-' ? "./" : "", job->shards_folder,
                       array ? "merge" : "task"));
    return words;
}

void print_submission(const submission *job) {
    for (int merges = 0; merges < 2; merges++) {
        strings words = sbatch_command(job, merges ? "ARRAY_JOB" : NULL);
        text shown = {0};
        for (size_t i = 0; i < words.count; i++)
            add_word(&shown, i ? " " : "", words.items[i]);
        text_add(&shown, "\n");
        (merges ? write_merge : write_task)(&shown, job);
        printf("%s%s", merges ? "\n" : "", shown.chars);
        text_free(&shown);
        strings_free(&words);
    }
}

/* Slurm's own complaints go straight to the user. */
static bool call_slurm(strings words, text *answer, failure *why) {
    int ends[2], status = 0;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail(why, "cannot run %s: %s", words.items[0], strerror(errno));
    char **argv = must_calloc(words.count + 1, sizeof *argv);
    memcpy(argv, words.items, words.count * sizeof *argv);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
    pid_t child;
    int error = posix_spawnp(&child, words.items[0], &streams, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&streams);
    free(argv);
    close(ends[1]);
    char piece[256];
    for (ssize_t length; (length = read(ends[0], piece, sizeof piece)) > 0;)
        text_add_bytes(answer, piece, (size_t)length);
    close(ends[0]);
    if (error == ENOENT)
        return fail(why, "Slurm is not installed here: there is no sbatch on the PATH; --dry-run "
                         "prints the scripts, and --shard splits the work for any other scheduler");
    if (error)
        return fail(why, "cannot run %s: %s", words.items[0], strerror(error));
    return (waitpid(child, &status, 0) == child && status == 0) || fail(why, "sbatch failed");
}

static bool has_slurm(failure *why) {
    strings words = strings_split("sbatch --version", ' ');
    text unused = {0};
    bool found = call_slurm(words, &unused, why);
    text_free(&unused);
    strings_free(&words);
    return found;
}

/* Leaves the job's number, which a site's own lines may come before. */
static bool send_script(const submission *job, const char *array, text *number, failure *why) {
    strings words = sbatch_command(job, array);
    text script = {0}, answer = {0};
    (array ? write_merge : write_task)(&script, job);
    bool ok = write_file(words.items[words.count - 1], script.chars, script.length, why) &&
              call_slurm(words, &answer, why);
    strings lines = strings_split(text_string(&answer), '\n');
    for (size_t i = 0; i < lines.count; i++) {
        size_t digits = strspn(lines.items[i], "0123456789");
        if (digits && strchr(";", lines.items[i][digits]) && !number->length)
            text_add_bytes(number, lines.items[i], digits);
    }
    strings_free(&lines);
    strings_free(&words);
    text_free(&script);
    text_free(&answer);
    return ok && (number->length || fail(why, "sbatch gave no job's number"));
}

static void print_directions(const submission *job, const char *array, const char *merge) {
    text logs = {0};
    add_word(&logs, "", job->shards_folder);
    printf("Job %s runs %zu shard%s, and job %s then merges into %s.\n", array, job->shards,
           job->shards == 1 ? "" : "s", merge, job->out);
    printf("  follow them:    squeue --jobs=%s,%s\n", array, merge);
    printf("  read the logs:  tail %s/logs/*.log\n", logs.chars);
    printf("  requeue one:    scontrol requeue %s_SHARD\n", array);
    printf("  stop them:      scancel %s %s\n", array, merge);
    printf(
        "If the merge names an unfinished shard, submit the same command with the same --out.\n");
    text_free(&logs);
}

bool send_submission(const submission *job, failure *why) {
    text array = {0}, merge = {0};
    char *logs = must_format("%s/logs", job->shards_folder);
    bool ok = has_slurm(why) && make_folder(logs, why) &&
              (send_script(job, NULL, &array, why) ||
               fail(why, "%s, so nothing was submitted", why->message)) &&
              (send_script(job, array.chars, &merge, why) ||
               fail(why, "%s for the merge; job %s runs the shards, so run %s/merge.sh after it",
                    why->message, array.chars, job->shards_folder));
    if (ok)
        print_directions(job, array.chars, merge.chars);
    free(logs);
    text_free(&array);
    text_free(&merge);
    return ok;
}
