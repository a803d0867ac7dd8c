#include "driver/plan/plan.h"

#include <inttypes.h>
#include <stdlib.h>

#include "driver/plugin/load.h"
#include "model/knob.h"
#include "model/workload.h"
#include "support/alloc.h"
#include "support/hash.h"

void plan_free(plan *made) {
    for (size_t i = 0; i < made->count; i++) {
        for (size_t j = 0; j < made->cases[i].count; j++)
            free(made->cases[i].contenders[j].skip);
        free(made->cases[i].contenders);
    }
    for (size_t i = 0; i < made->file_count; i++) {
        array_free(&made->files[i]->file.data);
        free(made->files[i]);
    }
    free(made->cases);
    free(made->files);
    strings_free(&made->datasets);
    *made = (plan){0};
}

bool plan_uses_side(const plan *made, side which) {
    for (size_t i = 0; i < made->count; i++)
        for (size_t j = 0; j < made->cases[i].count; j++)
            if (side_of(made->cases[i].contenders[j].rung) == which)
                return true;
    return false;
}

void plan_skip_side(plan *made, side which, const char *reason) {
    for (size_t i = 0; i < made->count; i++)
        for (size_t j = 0; j < made->cases[i].count; j++) {
            contender *entry = &made->cases[i].contenders[j];
            if (side_of(entry->rung) == which) {
                free(entry->skip);
                entry->skip = must_strdup(reason);
            }
        }
}

uint64_t plan_fingerprint(const plan *made) {
    text all = {0};
    add_plugin_contents(&all);
    for (size_t i = 0; i < made->count; i++) {
        const planned_case *planned = &made->cases[i];
        describe_planned_case(planned, &all);
        text_addf(&all, " %" PRIu64, planned->job.seed);
        text_add(&all, planned->job.variant_facts ? planned->job.variant : "");
        for (size_t j = 0; j < planned->count; j++) {
            const contender *entry = &planned->contenders[j];
            text_addf(&all, "|%s %d %d %u ", entry->rung->name, entry->cold, entry->end_to_end,
                      entry->raced_knobs);
            describe_knobs(entry, &all);
        }
    }
    uint64_t hash = hash_more(FIRST_HASH, text_string(&all), all.length);
    text_free(&all);
    for (size_t i = 0; i < made->file_count; i++) {
        const array *data = &made->files[i]->file.data;
        hash = hash_more(hash, data->values, data->count * rungs_type_size(data->type));
    }
    return hash;
}

static bool race_each_other(const contender *a, const contender *b) {
    bool together = a->rung == b->rung && a->cold == b->cold && a->end_to_end == b->end_to_end &&
                    a->raced_knobs == b->raced_knobs;
    for (int i = 0; i < RUNGS_MAX_KNOBS; i++)
        together = together && (a->raced_knobs >> i & 1 || a->knobs[i] == b->knobs[i]);
    return together;
}

size_t row_end(const planned_case *planned, size_t first) {
    size_t end = first + 1;
    while (end < planned->count &&
           race_each_other(&planned->contenders[first], &planned->contenders[end]))
        end++;
    return end;
}

rungs_call call_for(const bench_case *job, const contender *entry) {
    rungs_call call = call_without_buffers(job);
    call.knobs = entry->rung->knobs;
    memcpy(call.knob_values, entry->knobs, sizeof call.knob_values);
    return call;
}

void describe_knobs(const contender *entry, text *out) {
    for (int i = 0; i < knob_count(entry->rung); i++)
        text_addf(out, "%s%s=%s", i ? " " : "", entry->rung->knobs[i].name,
                  format_knob(&entry->rung->knobs[i], entry->knobs[i]).chars);
}

void describe_planned_case(const planned_case *planned, text *out) {
    describe_case(&planned->job, out);
    if (!is_aligned(&planned->trial.shifted)) {
        text_add(out, " offset=");
        describe_offsets(&planned->trial.shifted, &planned->job, out);
    }
    if (planned->trial.rounds > 1)
        text_addf(out, " repeat=%" PRIu64, planned->trial.rounds);
    text_add(out, planned->trial.in_place ? " in-place" : "");
    text_add(out, planned->trial.same_bits ? " same-bits" : "");
}
