/* rungs merge: shards or repeats, as one folder. */
#include "driver/cli/command.h"
#include "driver/cluster/merged_folder.h"
#include "driver/lab/publish.h"
#include "results/standing.h"

static bool is_whole_enough(const strings *gaps, bool partial, failure *why) {
    for (size_t i = 0; i < gaps->count; i++)
        complain("%s", gaps->items[i]);
    return !gaps->count || partial ||
           fail(why, "nothing was merged; finish them with --resume, or add --partial");
}

static int sum_up(const char *folder, const parts *all, const merged_table *merged) {
    const saved_table *table = &merged->table;
    standing reached = {0};
    for (size_t i = 0; i < table->count; i++)
        count_record(&reached, (named_record){&table->header, &table->records[i]});
    printf("%zu rows from %zu folder%s: %zu passed, %zu failed, %zu skipped", table->count,
           all->count, all->count == 1 ? "" : "s", reached.passed, reached.failed, reached.skipped);
    if (merged->pooled)
        printf("; %zu pooled from repeats", merged->pooled);
    putchar('\n');
    fflush(stdout);
    complain("they are in %s/%s", folder, all->kind->file);
    return status_of_standing(&reached);
}

static int execute(const arguments *given) {
    const char *out = argument(given, "out");
    if (!out || !given->operands.count) {
        complain("merge takes folders and --out, as in: rungs merge part-* --out whole");
        return EXIT_BAD_INPUT;
    }
    parts all = {0};
    merged_table merged = {0};
    strings gaps = {0};
    failure why;
    bool ok = load_parts(&given->operands, &all, &why) &&
              parts_belong_together(&all, flag_given(given, "mix"), &why);
    if (ok)
        gaps = gaps_in_parts(&all);
    ok = ok && is_whole_enough(&gaps, flag_given(given, "partial"), &why) &&
         merge_tables(&all, &merged, &why) && save_merged(out, &all, &merged.table, &gaps, &why) &&
         gather_class(&given->operands, out, &why);
    int status = ok ? sum_up(out, &all, &merged) : reject(&why);
    if (status == EXIT_WELL && gaps.count)
        status = EXIT_RUNG_FAILED;
    strings_free(&gaps);
    saved_table_free(&merged.table);
    parts_free(&all);
    return status;
}

static const command merge_command = {
    .name = "merge",
    .order = 74,
    .usage = "DIR... --out DIR [options]",
    .summary = "make one folder of shards, or pool repeated runs",
    .details = "The folders are those of run, check or grade. It exits as the unsplit command\n"
               "would have, or with 2 if a shard is missing or unfinished, or if the folders\n"
               "differ in hardware, plan, build or label.\n",
    .examples = "  rungs merge part-* --out whole\n"
                "  rungs merge before-1 before-2 before-3 --out before\n"
                "  rungs merge small-sizes large-sizes --mix --out all-sizes\n",
    .options =
        (const option[]){
            {"out", "DIR", "a new or empty folder", 'o'},
            {"mix", NULL, "merge folders that differ in hardware, plan, build or label"},
            {"partial", NULL, "save what there is though shards are lacking, and exit with 1"},
            {0}},
    .run = execute,
};
REGISTER_COMMAND(merge_command)
