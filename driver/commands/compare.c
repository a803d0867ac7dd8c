/* rungs compare: faster, slower or too close to call. */
#include <stdlib.h>
#include <string.h>

#include "driver/commands/compare_print.h"
#include "driver/commands/saved_runs.h"
#include "results/drift.h"
#include "support/alloc.h"
#include "support/numbers.h"

/* Leaves `limit` negative if there is none. */
static bool read_limit(const char *typed, double *limit, failure *why) {
    *limit = -1;
    if (!typed)
        return true;
    char *number = must_format("%.*s", (int)strlen(typed) - ends_with(typed, "%"), typed);
    bool ok = parse_real(number, limit) && *limit >= 0;
    free(number);
    /* A bare 0.05 could mean 5% or 0.05%. */
    if (!ok || (!ends_with(typed, "%") && *limit > 0 && *limit < 1))
        return fail(why, "--fail-if-slower takes a percentage such as 5%%, not '%s'", typed);
    return true;
}

/* The reference is looked up in the whole run, so that --rung need not name it. */
static bool pair_against(const saved_runs *opened, comparison *made, failure *why) {
    chosen_run reference = {made->reference};
    for (size_t i = 0; i < made->reference->row_count; i++)
        if (same(made->reference->rows[i].field[FIELD_RUNG], made->against))
            rows_add(&reference.rows, &made->reference->rows[i]);
    if (!reference.rows.count)
        return require_value(made->reference, 1, "rung", made->against, why) &&
               fail(why, "--against takes the name of one rung, not '%s'", made->against);
    made->pairs = pair_with_rung(&reference, &opened->chosen[opened->count - 1]);
    rows_free(&reference.rows);
    return made->pairs.count > 0 || fail(why, "there is no rung to set against %s", made->against);
}

static bool make_comparison(const arguments *given, const saved_runs *opened, comparison *made,
                            failure *why) {
    *made =
        (comparison){opened->runs, &opened->runs[opened->count - 1], argument(given, "against")};
    if (opened->count > 2 || (opened->count == 1 && !made->against))
        return fail(why, "compare takes two results folders, or one with --against RUNG");
    if (!made->against)
        made->pairs = pair_runs(&opened->chosen[0], &opened->chosen[1]);
    else if (!pair_against(opened, made, why))
        return false;
    if (opened->count == 2)
        made->drift = allow_for_drift(&made->pairs, made->reference, made->subject);
    return true;
}

static bool breaks_limit(const comparison *made, const pairing *pair, double limit) {
    if (pair->subject && row_failed(pair->subject))
        return true;
    if (pair->judgement.ruling == RULING_MISSING)
        return !made->against && pair->reference && pair->reference->ok;
    return pair->judgement.ruling == RULING_SLOWER && 1 / pair->judgement.speed > 1 + limit / 100;
}

static int apply_limit(const comparison *made, double limit) {
    size_t broken = 0, measured = 0;
    for (size_t i = 0; i < made->pairs.count; i++) {
        broken += breaks_limit(made, &made->pairs.items[i], limit);
        measured += made->pairs.items[i].judgement.speed > 0;
    }
    if (!measured)
        complain("nothing could be compared: no case has a time on both sides");
    else if (limit >= 0 && broken)
        complain("%zu of %zu rows failed, went missing or are more than %g%% slower", broken,
                 made->pairs.count, limit);
    return !measured || (limit >= 0 && broken) ? EXIT_RUNG_FAILED : EXIT_WELL;
}

static void print(const comparison *made, bool as_csv) {
    if (!as_csv) {
        print_comparison(made);
        return;
    }
    strings notes = comparison_notes(made);
    for (size_t i = 0; i < notes.count; i++)
        complain("%s", notes.items[i]);
    strings_free(&notes);
    print_comparison_csv(made);
}

static int run_compare(const arguments *given) {
    failure why;
    double limit;
    saved_runs opened = {0};
    comparison made = {0};
    int status;
    if (read_limit(argument(given, "fail-if-slower"), &limit, &why) &&
        open_saved_runs(given, &opened, &why) && make_comparison(given, &opened, &made, &why)) {
        warn_of_damage(&opened);
        print(&made, flag_given(given, "csv"));
        status = apply_limit(&made, limit);
    } else {
        status = reject(&why);
    }
    free(made.pairs.items);
    saved_runs_free(&opened);
    return status;
}

static const command compare_command = {
    .name = "compare",
    .order = 70,
    .usage = "BEFORE AFTER | DIR --against RUNG [options]",
    .summary = "Say what is faster, slower or too close to call.",
    .details = "Each row gets its speed against the reference (above 1 is faster), and an\n"
               "interval that allows for the noise between runs. A row that failed or is\n"
               "missing on either side is listed, and is never a win.\n",
    .examples = "  rungs compare before after\n"
                "  rungs compare before after --rung '*/tuned' --fail-if-slower 5%\n"
                "  rungs compare results --against gpu/cub --rung 'gpu/*'\n",
    .options =
        (const option[]){
            {"against", "RUNG",
             "set every rung, at its best setting, against this one; given two folders, the "
             "second's rungs against this rung of the first"},
            {"fail-if-slower", "P%",
             "exit with 1 if a row is judged slower and takes over P% more time, has failed, or "
             "had a time before and has none now"},
            {"csv", NULL, "print CSV"},
            {0}},
    .add_options = add_row_options,
    .run = run_compare,
};
REGISTER_COMMAND(compare_command)
