#include "driver/variants/variants.h"

#include <stdlib.h>

#include "driver/variants/modules.h"
#include "support/alloc.h"

/* Every module that has been asked for. */
static module *modules;
static size_t module_count;

__attribute__((constructor)) static void hold_places_for_late_rungs(void) {
    for (const late_rung *late = LATE_RUNGS; late->name; late++)
        hold_place(late->problem, late->name, late->step, late->source);
}

bool variant_has_recipes(const char *variant) {
    const recipe *step = RECIPES;
    while (step->source && !recipe_serves(step, variant))
        step++;
    return step->source;
}

static const recipe *recipe_for(const char *source, const char *variant) {
    for (const recipe *step = RECIPES; step->source; step++)
        if (same(step->source, source) && recipe_serves(step, variant))
            return step;
    return NULL;
}

void add_variants_on_demand(const problem *task, strings *variants) {
    ladder rungs = ladder_of(task);
    for (size_t i = 0; i < rungs.count; i++)
        for (const recipe *step = RECIPES; step->source; step++)
            if (*step->variant && !same(step->variant, "plain") &&
                same(step->source, rungs.entries[i].source))
                strings_add_once(variants, step->variant);
    free(rungs.entries);
}

static const module *module_for(const recipe *step, const char *variant) {
    for (size_t i = 0; step && i < module_count; i++)
        if (same(modules[i].name, step->module) && same(modules[i].variant, variant))
            return &modules[i];
    return NULL;
}

void want_variant(const ladder_entry *entry, const char *variant) {
    const recipe *step = entry->origin ? NULL : recipe_for(entry->source, variant);
    if (!step || module_for(step, variant))
        return;
    APPEND(modules, module_count, (module){step->module});
    snprintf(modules[module_count - 1].variant, sizeof modules->variant, "%s", variant);
}

bool gpu_variants_are_wanted(void) {
    for (size_t i = 0; i < module_count; i++)
        if (modules[i].state == MODULE_WANTED && module_is_for_gpu(&modules[i]))
            return true;
    return false;
}

bool build_wanted_variants(gpu_choice gpu, failure *why) {
    for (module *one = modules; one < modules + module_count; one++) {
        if (one->state != MODULE_WANTED || !module_is_for_gpu(one))
            continue;
        /* Of several architectures, the one at hand is enough. */
        one->card = strchr(CUDA_ARCHITECTURE_FLAGS, ' ') ? gpu.card : NULL;
        if (gpu.lacking) {
            one->state = MODULE_MISSING;
            describe_failure(&one->why_missing, "%s", gpu.lacking);
        }
    }
    return load_modules(modules, module_count, why);
}

const char *why_variant_is_missing(const char *source, const char *variant) {
    const module *wanted = module_for(recipe_for(source, variant), variant);
    return wanted && wanted->state == MODULE_MISSING ? wanted->why_missing.message : NULL;
}

const char *first_missing_variant(void) {
    for (size_t i = 0; i < module_count; i++)
        if (modules[i].state == MODULE_MISSING)
            return modules[i].why_missing.message;
    return NULL;
}
