#include "driver/plugin/vet.h"

#include "driver/variants/variants.h"
#include "model/knob.h"
#include "results/fixed_columns.h"
#include "support/suggest.h"

/* Parameters and knobs become columns of the results, and would overwrite another of their name. */
static bool is_fixed_column(const char *name) {
    strings columns = strings_split(CASE_COLUMNS ",offset," FIGURE_COLUMNS, ',');
    bool found = strings_find(&columns, name) >= 0;
    strings_free(&columns);
    return found;
}

/* The first parameter of that name in any problem, or null. */
static const parameter *parameter_named(const char *name) {
    for (size_t i = 0; i < problem_count(); i++)
        if (parameter_index(problem_at(i), name) >= 0)
            return &problem_at(i)->parameters[parameter_index(problem_at(i), name)];
    return NULL;
}

bool problem_fits_in(const problem *task, failure *why) {
    for (int i = 0; i < parameter_count(task); i++) {
        const parameter *own = &task->parameters[i];
        if (is_fixed_column(own->name))
            return fail(why, "its parameter '%s' has the name of a column of results.csv",
                        own->name);
        if (parameter_named(own->name)->is_flag != own->is_flag)
            return fail(why, "its parameter '%s' must%s be a flag, since another problem's is%s",
                        own->name, own->is_flag ? " not" : "", own->is_flag ? " not" : "");
    }
    return true;
}

/* A misspelt variant would have every case skipped. A plugin's own problem may have any. */
static bool variant_exists(const problem *task, const rungs_rung *rung, size_t known,
                           failure *why) {
    strings variants = {0};
    for (size_t i = 0; i < known; i++)
        if (registered_rung(i)->variant && same(registered_rung(i)->problem, rung->problem))
            strings_add_once(&variants, registered_rung(i)->variant);
    add_variants_on_demand(task, &variants);
    bool ok =
        !rung->variant || origin_of_problem(task) || strings_find(&variants, rung->variant) >= 0 ||
        (variants.count ? fail_unknown(why, "variant", rung->variant, &variants)
                        : fail(why, "%s has no variants, so leave .variant out", rung->problem));
    strings_free(&variants);
    return ok;
}

bool rung_fits_in(const rungs_rung *rung, size_t known, failure *why) {
    const char *own_name = rung->name + strlen("cpu/");
    const problem *task = problem_named(rung->problem, why);
    if (!task)
        return false;
    if (!*own_name || own_name[strspn(own_name, RUNG_NAME_CHARACTERS)])
        return fail(why, "the name '%s' may have only letters, digits and -_.+ after its side",
                    rung->name);
    /* A ceiling's output is not checked, and every other figure is set against it. */
    if (rung->flags & RUNGS_CEILING || same(own_name, "ceiling"))
        return fail(why, "a plugin cannot be a ceiling");
    for (int i = 0; i < knob_count(rung); i++)
        if (is_fixed_column(rung->knobs[i].name) || parameter_named(rung->knobs[i].name))
            return fail(why, "its knob '%s' has the name of a column of results.csv",
                        rung->knobs[i].name);
    return variant_exists(task, rung, known, why);
}
