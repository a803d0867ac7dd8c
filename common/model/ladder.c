#include "model/ladder.h"

#include <stdlib.h>

#include "model/ceiling.h"
#include "model/knob.h"
#include "model/registry.h"
#include "support/alloc.h"

static ladder everything, held;

/* A rung that goes by another name, because an earlier plugin has one of its own. */
typedef struct renamed_rung {
    rungs_rung copy;
    const char *own_name;
    int origin;
    struct renamed_rung *next;
} renamed_rung;

static renamed_rung *renamed;

static bool collides(const rungs_rung *a, const rungs_rung *b) {
    return same(a->problem, b->problem) && same(a->name, b->name) &&
           (!a->variant || !b->variant || same(a->variant, b->variant));
}

static bool is_hidden(const ladder_entry *entry) {
    for (size_t i = 0; !entry->origin && i < problem_count(); i++)
        if (origin_of_problem(problem_at(i)) && same(problem_at(i)->name, entry->rung->problem))
            return true;
    return false;
}

static const ladder_entry *rival_for_name(const rungs_rung *rung) {
    for (size_t i = 0; i < everything.count; i++)
        if (collides(everything.entries[i].rung, rung) && !is_hidden(&everything.entries[i]))
            return &everything.entries[i];
    return NULL;
}

static const rungs_rung *with_a_free_name(const rungs_rung *rung) {
    const renamed_rung *earlier = renamed;
    while (earlier &&
           !(earlier->origin == registering_origin && same(earlier->own_name, rung->name) &&
             same(earlier->copy.problem, rung->problem)))
        earlier = earlier->next;
    const ladder_entry *rival = rival_for_name(rung);
    if (!earlier && (!rival || !rival->origin || rival->origin == registering_origin))
        return rung;

    renamed_rung *fresh = must_calloc(1, sizeof *fresh);
    *fresh = (renamed_rung){*rung, rung->name, registering_origin, renamed};
    renamed = fresh;
    if (earlier) {
        fresh->copy.name = earlier->copy.name;
        return &fresh->copy;
    }
    char *name = NULL;
    for (int number = 2; !name || rival_for_name(&fresh->copy); number++) {
        free(name);
        fresh->copy.name = name = must_format("%s-%d", rung->name, number);
    }
    char *remark = must_format("another plugin has %s, so this one's is %s", rung->name, name);
    strings_add(&registration_remarks, remark);
    free(remark);
    return &fresh->copy;
}

static bool is_acceptable(int version, const rungs_rung *rung, failure *why) {
    /* Nothing else can be read safely until the version is known. */
    if (version != RUNGS_PLUGIN_VERSION)
        return fail(why, "it was built for plugin interface version %d, and this program has %d",
                    version, RUNGS_PLUGIN_VERSION);
    if (!rung->problem || !rung->name || !rung->run)
        return fail(why, "a rung needs .problem, .name and .run");
    if (!starts_with(rung->name, "cpu/") && !starts_with(rung->name, "gpu/"))
        return fail(why, "the name '%s' must start with cpu/ or gpu/", rung->name);
    for (int i = 0; i < knob_count(rung); i++)
        if (!knob_is_well_formed(&rung->knobs[i], why))
            return false;
    return true;
}

void rungs_register(int version, const rungs_rung *rung, int step, const char *source) {
    failure why;
    bool ok = is_acceptable(version, rung, &why);
    rung = ok ? with_a_free_name(rung) : rung;
    if (ok && rival_for_name(rung))
        ok = fail(&why, "%s already has a rung named %s", rung->problem, rung->name);
    if (ok)
        APPEND(everything.entries, everything.count,
               (ladder_entry){rung, step, source, registering_origin});
    else
        turn_registration_away(&why);
}

void hold_place(const char *problem_name, const char *name, int step, const char *source) {
    rungs_rung *place = must_calloc(1, sizeof *place);
    *place = (rungs_rung){problem_name, name, .idea = "Compiled when it is first asked for.",
                          .flags = RUNGS_BASELINE};
    APPEND(held.entries, held.count, (ladder_entry){place, step, source});
}

size_t registered_rung_count(void) {
    return everything.count;
}

const rungs_rung *registered_rung(size_t index) {
    return everything.entries[index].rung;
}

side side_of(const rungs_rung *rung) {
    return starts_with(rung->name, "gpu/") ? SIDE_GPU : SIDE_CPU;
}

const char *role_of(const rungs_rung *rung) {
    if (rung->flags & RUNGS_CEILING)
        return "ceiling";
    return rung->flags & RUNGS_BASELINE ? "baseline" : "rung";
}

static bool serves(const ladder_entry *entry, const problem *task) {
    const char *wanted = entry->rung->problem;
    if (entry->rung->flags & RUNGS_CEILING && !entry->origin)
        return same(wanted, task->counts_operations ? CEILING_OF_ARITHMETIC : CEILING_OF_TRAFFIC);
    return same(wanted, task->name) && (entry->origin || !origin_of_problem(task));
}

static long rank(const ladder_entry *entry) {
    long tier = entry->rung->flags & RUNGS_CEILING    ? 2
                : entry->rung->flags & RUNGS_BASELINE ? 1
                                                      : 0;
    return (3L * side_of(entry->rung) + tier) * 100000 + entry->step;
}

static int by_ladder_order(const void *left, const void *right) {
    const ladder_entry *a = left, *b = right;
    if (rank(a) != rank(b))
        return rank(a) < rank(b) ? -1 : 1;
    return strcmp(a->rung->name, b->rung->name);
}

ladder ladder_of(const problem *task) {
    ladder found = {0};
    for (size_t i = 0; i < everything.count + held.count; i++) {
        const ladder_entry *entry =
            i < everything.count ? &everything.entries[i] : &held.entries[i - everything.count];
        bool wanted = serves(entry, task);
        for (size_t j = 0; wanted && j < found.count; j++)
            wanted = !same(found.entries[j].rung->name, entry->rung->name);
        if (wanted)
            APPEND(found.entries, found.count, *entry);
        /* A plugin's own ladder has no build to number its steps. */
        if (wanted && origin_of_problem(task))
            found.entries[found.count - 1].step = (int)found.count;
    }
    if (found.count)
        qsort(found.entries, found.count, sizeof *found.entries, by_ladder_order);
    return found;
}

/* Null for any. */
static const char *variant_of(const rungs_rung *rung, const problem *task) {
    return rung->variant || rung->flags & RUNGS_CEILING ? rung->variant : task->unnamed_variant;
}

const rungs_rung *rung_for(const problem *task, const char *name, const char *variant) {
    for (size_t i = 0; i < everything.count; i++) {
        const rungs_rung *rung = everything.entries[i].rung;
        if (same(rung->name, name) && serves(&everything.entries[i], task) &&
            (!variant_of(rung, task) || same(variant_of(rung, task), variant)))
            return rung;
    }
    return NULL;
}

void describe_variants(const problem *task, const char *name, text *out) {
    const char *separator = "";
    for (size_t i = 0; i < everything.count; i++) {
        const rungs_rung *rung = everything.entries[i].rung;
        if (same(rung->name, name) && serves(&everything.entries[i], task) &&
            variant_of(rung, task)) {
            text_addf(out, "%s%s", separator, variant_of(rung, task));
            separator = ", ";
        }
    }
}

const rungs_rung *first_rung(const problem *task, const char *variant) {
    ladder all = ladder_of(task);
    const rungs_rung *found = NULL;
    for (size_t i = 0; !found && i < all.count; i++)
        if (!(all.entries[i].rung->flags & RUNGS_CEILING))
            found = rung_for(task, all.entries[i].rung->name, variant);
    free(all.entries);
    return found;
}

const rungs_rung *top_rung(const problem *task) {
    ladder all = ladder_of(task);
    const rungs_rung *found = NULL;
    for (const ladder_entry *entry = all.entries; entry < all.entries + all.count; entry++)
        if (entry->origin == origin_of_problem(task) &&
            !(entry->rung->flags & (RUNGS_CEILING | RUNGS_BASELINE)) &&
            (!found || side_of(found) == side_of(entry->rung)))
            found = entry->rung;
    free(all.entries);
    return found;
}
