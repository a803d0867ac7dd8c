#include "plots/spread.h"

#include <inttypes.h>
#include <stdlib.h>

#include "plots/kinds/slice.h"
#include "support/alloc.h"

bool is_survey(const saved_run *run) {
    return same(machine_fact(run, "preset"), "survey");
}

double figure_by(const saved_row *row, yardstick by) {
    if (by == AGAINST_BASELINE)
        return row->rival ? row->rival->median_s / row->median_s : 0;
    return (row->work >= 0x1p28) == (by == OF_CEILING_LARGE) ? row->of_ceiling : 0;
}

static int worst_first(const void *left, const void *right, void *by) {
    double a = figure_by(*(const saved_row *const *)left, *(const yardstick *)by);
    double b = figure_by(*(const saved_row *const *)right, *(const yardstick *)by);
    return (a > b) - (a < b);
}

spread spread_of(const saved_run *run, rows rung, yardstick by) {
    spread found = {0};
    if (rung.items[0]->role == SAVED_CEILING)
        return found;
    groups cases = group_rows(rung, run->case_fields);
    for (size_t i = 0; i < cases.count; i++) {
        const saved_row *best = fastest_row(cases.items[i]);
        if (best && figure_by(best, by) > 0)
            rows_add(&found.cases, best);
    }
    groups_free(&cases);
    const saved_row **sorted = found.cases.items;
    size_t count = found.cases.count;
    if (count) {
        qsort_r(sorted, count, sizeof(const saved_row *), worst_first, &by);
        found.typical =
            (figure_by(sorted[(count - 1) / 2], by) + figure_by(sorted[count / 2], by)) / 2;
    }
    return found;
}

label yardstick_figure(double figure, yardstick by) {
    return by == AGAINST_BASELINE ? ratio_label(figure) : percent_label(figure);
}

label yardstick_name(const saved_row *any, yardstick by) {
    if (by == AGAINST_BASELINE)
        return make_label("speed against the best baseline");
    return make_label(by == OF_CEILING_LARGE ? "share of the ceiling at 2²⁸ %s or more"
                                             : "share of the ceiling below 2²⁸ %s",
                      any->counts_operations ? "operations" : "bytes");
}

/* With an equals sign, which a flag needs and any other option allows. */
static void add_option(text *out, const char *name, const char *value) {
    if (!*value)
        return;
    char *word = must_format("--%s=%s", name, value);
    text_add(out, " ");
    text_add_shell_word(out, word);
    free(word);
}

void add_rerun_command(text *out, const saved_run *run, const saved_row *row) {
    text_add(out, "rungs run ");
    text_add_shell_word(out, row->field[FIELD_PROBLEM]);
    add_option(out, "data", row->field[FIELD_DATA]);
    text_addf(out, " --size=%" PRIu64, row->n);
    field_set said = worth_saying(run, row, run->case_fields);
    for (size_t field = FIXED_FIELDS; field < run->first_knob; field++)
        if (said & FIELD_BIT(field))
            add_option(out, run->field_names.items[field], row->field[field]);
    add_option(out, "seed", row->seed);
    if (!same(row->field[FIELD_CACHE], "cold"))
        add_option(out, "cache", row->field[FIELD_CACHE]);
    if (!same(row->field[FIELD_SCOPE], "kernel"))
        add_option(out, "scope", row->field[FIELD_SCOPE]);
}
