#include "results/pairing.h"

#include "results/match.h"
#include "support/alloc.h"

static void add_pairing(pairings *list, const saved_row *reference, const saved_row *subject) {
    APPEND(list->items, list->count, (pairing){reference, subject, judge(reference, subject, 0)});
}

/* One row to stand for a rung. A failure at any setting outweighs the best time. */
static const saved_row *representative(rows settings) {
    for (size_t i = 0; i < settings.count; i++)
        if (row_failed(settings.items[i]))
            return settings.items[i];
    const saved_row *best = fastest_row(settings);
    return best || !settings.count ? best : settings.items[0];
}

typedef void pair_groups(pairings *list, const chosen_run *before, const chosen_run *after);

/* Calls `pair` for the groups of either run that agree in the fields; one of the two may be empty.
 */
static void pair_by(pairings *list, const chosen_run *before, field_set before_fields,
                    const chosen_run *after, field_set after_fields, pair_groups *pair) {
    row_index earlier = index_rows(before->run, before->rows, before_fields);
    row_index later = index_rows(after->run, after->rows, after_fields);
    for (size_t i = 0; i < later.groups.count; i++) {
        rows group = later.groups.items[i];
        rows match = find_rows(&earlier, after->run, group.items[0], after_fields);
        pair(list, &(chosen_run){before->run, match}, &(chosen_run){after->run, group});
    }
    for (size_t i = 0; i < earlier.groups.count; i++) {
        rows group = earlier.groups.items[i];
        if (!find_rows(&later, before->run, group.items[0], before_fields).count)
            pair(list, &(chosen_run){before->run, group}, &(chosen_run){after->run});
    }
    row_index_free(&earlier);
    row_index_free(&later);
}

static void pair_best(pairings *list, const chosen_run *before, const chosen_run *after) {
    add_pairing(list, representative(before->rows), representative(after->rows));
}

/* Whether the knobs that agree row for row are enough to tell the rows apart. Any others then
 * only followed them, as when a race picks a ceiling's method for each number of threads. */
static bool same_sweep(const chosen_run *before, const chosen_run *after) {
    if (before->rows.count != after->rows.count)
        return false;
    field_set agreeing = 0;
    for (size_t knob = after->run->first_knob; knob < after->run->field_names.count; knob++) {
        long earlier = strings_find(&before->run->field_names, after->run->field_names.items[knob]);
        bool agrees = earlier >= 0;
        for (size_t i = 0; agrees && i < after->rows.count; i++)
            agrees = same(before->rows.items[i]->field[earlier], after->rows.items[i]->field[knob]);
        agreeing |= agrees ? FIELD_BIT(knob) : 0;
    }
    groups settings = group_rows(after->rows, agreeing);
    bool apart = settings.count == after->rows.count;
    groups_free(&settings);
    return apart;
}

static void pair_settings(pairings *list, const chosen_run *before, const chosen_run *after) {
    if (same_sweep(before, after)) {
        for (size_t i = 0; i < after->rows.count; i++)
            add_pairing(list, before->rows.items[i], after->rows.items[i]);
        return;
    }
    size_t first = list->count;
    pair_by(list, before, before->run->knob_fields, after, after->run->knob_fields, pair_best);
    for (size_t i = first; i < list->count; i++)
        if (list->items[i].reference && list->items[i].subject)
            return;
    list->count = first;
    pair_best(list, before, after);
}

static void pair_rungs(pairings *list, const chosen_run *before, const chosen_run *after) {
    pair_by(list, before, FIELD_BIT(FIELD_RUNG), after, FIELD_BIT(FIELD_RUNG), pair_settings);
}

pairings pair_runs(const chosen_run *before, const chosen_run *after) {
    pairings list = {0};
    pair_by(&list, before, before->run->case_fields, after, after->run->case_fields, pair_rungs);
    return list;
}

static void pair_contenders(pairings *list, const chosen_run *reference,
                            const chosen_run *contenders) {
    const saved_row *yardstick = representative(reference->rows);
    groups rungs = group_rows(contenders->rows, FIELD_BIT(FIELD_RUNG));
    for (size_t i = 0; i < rungs.count; i++) {
        const saved_row *contender = representative(rungs.items[i]);
        if (contender != yardstick && rungs.items[i].items[0]->role != SAVED_CEILING)
            add_pairing(list, yardstick, contender);
    }
    groups_free(&rungs);
}

pairings pair_with_rung(const chosen_run *reference, const chosen_run *contenders) {
    pairings list = {0};
    pair_by(&list, reference, reference->run->case_fields, contenders, contenders->run->case_fields,
            pair_contenders);
    return list;
}
