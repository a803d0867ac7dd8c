/* rungs compare: faster, slower or too close to call. */
#include <stdlib.h>
#include <string.h>

#include "driver/commands/compare_gate.h"
#include "driver/commands/saved_runs.h"
#include "results/drift.h"
#include "support/alloc.h"
#include "support/numbers.h"

static bool read_gate(const arguments *given, gate *rule, failure *why) {
    const char *typed = argument(given, "fail-if-slower");
    *rule = (gate){-1, flag_given(given, "fail-if-unsure")};
    double *limit = &rule->limit;
    if (!typed)
        return !rule->fails_if_unsure ||
               fail(why, "--fail-if-unsure needs a limit, such as --fail-if-slower 5%%");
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
    gate rule;
    saved_runs opened = {0};
    comparison made = {0};
    int status;
    if (read_gate(given, &rule, &why) && open_saved_runs(given, &opened, &why) &&
        make_comparison(given, &opened, &made, &why)) {
        warn_of_damage(&opened);
        print(&made, flag_given(given, "csv"));
        status = apply_gate(&made, rule);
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
    .summary = "say what is faster, slower or too close to call",
    .details = "Each row gets its speed against the reference (above 1 is faster), and an\n"
               "interval that allows for the noise between runs. A row that failed or is\n"
               "missing on either side is listed, and is never a win.\n",
    .examples = "  rungs compare before after\n"
                "  rungs compare before after --rung '*/tuned' --fail-if-slower 5%\n"
                "  rungs compare before after --fail-if-slower 10% --fail-if-unsure\n"
                "  rungs compare results --against gpu/cub --rung 'gpu/*'\n",
    .options =
        (const option[]){
            {"against", "RUNG",
             "set every rung, at its best setting, against this one; given two folders, the "
             "second's rungs against this rung of the first"},
            {"fail-if-slower", "P%",
             "exit with 1 if a row is judged slower and takes over P% more time, has failed, or "
             "had a time before and has none now"},
            {"fail-if-unsure", NULL,
             "with --fail-if-slower: exit with 3 where a slowdown past the limit cannot be ruled "
             "out, though none is shown"},
            {"csv", NULL, "print CSV"},
            {0}},
    .add_options = add_row_options,
    .run = run_compare,
};
REGISTER_COMMAND(compare_command)
