#include "plots/survey.h"

#include "plots/kinds/kinds.h"
#include "support/alloc.h"

static const struct {
    chart_kind kind;
    void (*find)(const subject *about);
} kinds[] = {
    {{"throughput", "two sizes or more"}, find_throughput},
    {{"time", "two sizes or more"}, find_time},
};

const chart_kind *chart_kind_at(size_t index) {
    return index < COUNT_OF(kinds) ? &kinds[index].kind : NULL;
}

/* An empty input has no throughput, and no place on a logarithmic axis. */
static groups drawable_problems(rows from) {
    rows drawable = {0};
    for (size_t i = 0; i < from.count; i++)
        if (from.items[i]->n > 0)
            rows_add(&drawable, from.items[i]);
    groups problems = group_rows(drawable, FIELD_BIT(FIELD_PROBLEM));
    rows_free(&drawable);
    return problems;
}

charts survey_runs(const chosen_run *runs, size_t count, const survey_options *wanted) {
    charts found = {0};
    for (size_t r = 0; r < count; r++) {
        groups problems = drawable_problems(runs[r].rows);
        for (size_t p = 0; p < problems.count; p++) {
            subject about = {runs[r].run, problems.items[p], .every_case = wanted->every_case,
                             .found = &found};
            for (size_t k = 0; k < COUNT_OF(kinds); k++)
                kinds[k].find(&about);
        }
        groups_free(&problems);
    }
    return found;
}
