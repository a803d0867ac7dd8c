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

static size_t place_of(rows list, const saved_row *row) {
    size_t place = 0;
    while (place < list.count && list.items[place] != row)
        place++;
    return place;
}

static void pair_settings(pairings *list, const chosen_run *before, const chosen_run *after) {
    size_t first = list->count, matched = 0;
    pair_by(list, before, before->run->knob_fields, after, after->run->knob_fields, pair_best);
    bool in_step = before->rows.count == after->rows.count;
    for (size_t i = first; i < list->count; i++) {
        const pairing *pair = &list->items[i];
        if (pair->reference && pair->subject) {
            matched++;
            in_step = in_step && place_of(before->rows, pair->reference) ==
                                     place_of(after->rows, pair->subject);
        }
    }
    if (in_step) {
        /* The same sweep, though a knob that is chosen by a race may have come out differently. */
        list->count = first;
        for (size_t i = 0; i < after->rows.count; i++)
            add_pairing(list, before->rows.items[i], after->rows.items[i]);
    } else if (!matched) {
        list->count = first;
        pair_best(list, before, after);
    }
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
