#include <inttypes.h>
#include <stdlib.h>

#include "driver/output/journal.h"
#include "driver/plan/selection.h"
#include "driver/plugin/load.h"
#include "driver/sweep/progress.h"
#include "results/csv.h"
#include "support/alloc.h"

/* One fault tends to fail hundreds of cases, and the first few say it all. */
enum { FAILURES_SHOWN = 3 };

static const char COLUMNS[] = "problem,rung,role,n,case,setting,status,detail";
static const command check_command;

typedef struct tally {
    const problem *task;
    const rungs_rung *rung;
    size_t ladder_place, passed, failed, skipped;
    char first_skip[sizeof((outcome *)0)->detail];
} tally;

typedef struct tallies {
    tally *items;
    size_t count;
    journal *kept;
} tallies;

static tally *tally_for(tallies *all, const problem *task, const contender *entry) {
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].task == task && all->items[i].ladder_place == entry->ladder_place)
            return &all->items[i];
    APPEND(all->items, all->count, (tally){task, entry->rung, entry->ladder_place});
    return &all->items[all->count - 1];
}

static void print_failure(const planned_case *planned, const contender *entry,
                          const outcome *result) {
    text where = {0};
    describe_planned_case(planned, &where);
    text_add(&where, entry->rung->knobs[0].name ? " " : "");
    describe_knobs(entry, &where);
    printf("%s %s on %s: %s\n", entry->rung->name, verdict_name(result->status), where.chars,
           result->detail);
    fflush(stdout);
    text_free(&where);
}

static bool save_case(journal *kept, const planned_case *planned, const case_report *report,
                      failure *why) {
    text title = {0}, records = {0};
    describe_planned_case(planned, &title);
    char *n = must_format("%" PRIu64, planned->job.n);
    for (size_t i = 0; i < planned->count; i++) {
        const contender *entry = &planned->contenders[i];
        text setting = {0};
        describe_knobs(entry, &setting);
        const char *cells[] = {planned->job.problem->name,
                               entry->rung->name,
                               role_of(entry->rung),
                               n,
                               title.chars,
                               text_string(&setting),
                               verdict_name(report->outcomes[i].status),
                               report->outcomes[i].detail};
        csv_add_record(&records, &(strings){(char **)cells, COUNT_OF(cells)});
        text_free(&setting);
    }
    bool ok = journal_add(kept, &records, why);
    free(n);
    text_free(&title);
    text_free(&records);
    return ok;
}

static bool count_case(void *context, const planned_case *planned, const case_report *report,
                       failure *why) {
    tallies *all = context;
    static const rungs_rung *stood_in;
    if (planned->stand_in.rung && planned->stand_in.rung != stood_in)
        printf("%s has no reference: the answers of %s are taken as right\n",
               planned->job.problem->name, (stood_in = planned->stand_in.rung)->name);
    for (size_t i = 0; i < planned->count; i++) {
        const outcome *result = &report->outcomes[i];
        tally *own = tally_for(all, planned->job.problem, &planned->contenders[i]);
        own->passed += result->status == VERDICT_OK;
        if (result->status == VERDICT_SKIPPED && own->skipped++ == 0)
            memcpy(own->first_skip, result->detail, sizeof own->first_skip);
        if (verdict_is_failure(result->status) && own->failed++ < FAILURES_SHOWN)
            print_failure(planned, &planned->contenders[i], result);
    }
    return save_case(all->kept, planned, report, why);
}

static void print_summary(const tallies *all) {
    for (const tally *own = all->items; own < all->items + all->count; own++) {
        if (!all->kept->has_gpu && side_of(own->rung) == SIDE_GPU)
            continue;
        printf("%-13s %-19s %5zu right", own->task->name, own->rung->name, own->passed);
        if (own->failed)
            printf(", %zu FAILED", own->failed);
        if (own->skipped)
            printf(", %zu skipped (%s)", own->skipped, own->first_skip);
        putchar('\n');
    }
    const standing *total = &all->kept->reached;
    printf("%zu passed, %zu failed, %zu skipped", total->passed, total->failed, total->skipped);
    if (all->kept->pieces_done)
        printf(", with the %zu cases that were already saved", all->kept->pieces_done);
    putchar('\n');
    fflush(stdout);
}

static bool choose_preset(const arguments *given, preset_kind *preset, failure *why) {
    const char *name = argument(given, "preset");
    *preset = name && same(name, "quick") ? PRESET_CHECK_QUICK : PRESET_CHECK;
    if (flag_given(given, "large"))
        *preset = PRESET_CHECK_LARGE;
    if (name && flag_given(given, "large"))
        return fail(why, "--large is a set of cases of its own, and takes no --preset");
    return !name || same(name, "quick") || same(name, "full") ||
           fail(why, "check's --preset is quick or full, not '%s'", name);
}

static int check_selection(const arguments *given, const arguments *latest,
                           const placement *where) {
    (void)latest;
    plan made = {0};
    journal kept = {&CHECKS_TABLE, given, *where, strings_split(COLUMNS, ',')};
    tallies all = {.kept = &kept};
    plan_request request = {given, .usual_rungs = plugin_rungs(), .every_knob_value = true};
    sweep settings = {.plan = &made,
                      .unguarded = flag_given(given, "no-guards"),
                      .context = &all,
                      .on_case = count_case};
    failure why;
    bool ok = choose_preset(given, &request.preset, &why) &&
              read_timeout(given, &settings.timeout, &why) && plan_make(&request, &made, &why) &&
              take_share_of_plan(&kept, &made, &settings, &why) && journal_open(&kept, &why);
    settings.first_case = kept.pieces_done;
    int status = ok ? EXIT_WELL : reject(&why);
    if (ok && where->dry_run) {
        list_cases(&settings);
    } else if (ok) {
        status = sweep_run(&settings);
        print_summary(&all);
        status = journal_verdict(&kept, status);
    }
    free(all.items);
    journal_free(&kept);
    plan_free(&made);
    return status;
}

static int execute(const arguments *given) {
    return run_in_place(&check_command, given, check_selection);
}

static bool add_options(const strings *words, options *list, failure *why) {
    for (const option *harder = TRIAL_OPTIONS; harder->name; harder++)
        APPEND(list->items, list->count, *harder);
    bool ok = add_selection_options(words, list, why);
    add_placement_options(list);
    return ok;
}

static const command check_command = {
    .name = "check",
    .order = 30,
    .usage = "[PROBLEM...] [options]",
    .summary = "check the rungs on awkward cases, at every knob value, without timing",
    .details = "With --plugin, only its rungs are checked unless --rung names others.\n",
    .examples = "  rungs check\n"
                "  rungs check scan --rung gpu/look-back --op affine\n"
                "  rungs check --large\n"
                "  compute-sanitizer rungs check --preset quick --no-guards --rung 'gpu/*'\n",
    .options =
        (const option[]){
            {"preset", "NAME", "full (the default), or quick for a few cases of each kind"},
            {"large", NULL, "the cases of 2^31 to past 2^32 elements, where memory allows"},
            {"no-guards", NULL, "give buffers their exact size, for a memory checker to watch"},
            {"out", "DIR", "also save every verdict in DIR/checks.csv, for merge or --resume", 'o'},
            {"resume", NULL, "finish the interrupted check in --out"},
            {"dry-run", NULL, "list the cases with a time estimate, and run nothing"},
            {0}},
    .add_options = add_options,
    .run = execute,
};
REGISTER_COMMAND(check_command)
