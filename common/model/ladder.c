#include "model/ladder.h"

#include <stdlib.h>

#include "model/ceiling.h"
#include "model/knob.h"
#include "support/alloc.h"

static ladder everything;
static failure refusal;

static bool collides(const rungs_rung *a, const rungs_rung *b) {
    return same(a->problem, b->problem) && same(a->name, b->name) &&
           (!a->variant || !b->variant || same(a->variant, b->variant));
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
    for (size_t i = 0; i < everything.count; i++)
        if (collides(everything.entries[i].rung, rung))
            return fail(why, "%s already has a rung named %s", rung->problem, rung->name);
    for (int i = 0; i < knob_count(rung); i++)
        if (!knob_is_well_formed(&rung->knobs[i], why))
            return false;
    return true;
}

void rungs_register(int version, const rungs_rung *rung, int step, const char *source) {
    failure why;
    if (is_acceptable(version, rung, &why))
        APPEND(everything.entries, everything.count, (ladder_entry){rung, step, source});
    else
        refusal = why;
}

size_t registered_rung_count(void) {
    return everything.count;
}

const rungs_rung *registered_rung(size_t index) {
    return everything.entries[index].rung;
}

bool registrations_succeeded(failure *why) {
    *why = refusal;
    refusal.message[0] = '\0';
    return !why->message[0];
}

side side_of(const rungs_rung *rung) {
    return starts_with(rung->name, "gpu/") ? SIDE_GPU : SIDE_CPU;
}

const char *role_of(const rungs_rung *rung) {
    if (rung->flags & RUNGS_CEILING)
        return "ceiling";
    return rung->flags & RUNGS_BASELINE ? "baseline" : "rung";
}

static bool serves(const rungs_rung *rung, const problem *task) {
    return same(rung->problem, task->name) ||
           same(rung->problem,
                task->counts_operations ? CEILING_OF_ARITHMETIC : CEILING_OF_TRAFFIC);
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
    for (size_t i = 0; i < everything.count; i++) {
        const ladder_entry *entry = &everything.entries[i];
        bool wanted = serves(entry->rung, task);
        for (size_t j = 0; wanted && j < found.count; j++)
            wanted = !same(found.entries[j].rung->name, entry->rung->name);
        if (wanted)
            APPEND(found.entries, found.count, *entry);
    }
    if (found.count)
        qsort(found.entries, found.count, sizeof *found.entries, by_ladder_order);
    return found;
}

const rungs_rung *rung_for(const problem *task, const char *name, const char *variant) {
    for (size_t i = 0; i < everything.count; i++) {
        const rungs_rung *rung = everything.entries[i].rung;
        if (same(rung->name, name) && serves(rung, task) &&
            (!rung->variant || same(rung->variant, variant)))
            return rung;
    }
    return NULL;
}

void describe_variants(const problem *task, const char *name, text *out) {
    const char *separator = "";
    for (size_t i = 0; i < everything.count; i++) {
        const rungs_rung *rung = everything.entries[i].rung;
        if (same(rung->name, name) && serves(rung, task) && rung->variant) {
            text_addf(out, "%s%s", separator, rung->variant);
            separator = ", ";
        }
    }
}
