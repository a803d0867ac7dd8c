#include "driver/profile/count.h"

#include "results/reason.h"

static bool keep_counters(void *context, const planned_case *planned, const case_report *report,
                          failure *why) {
    (void)why;
    counters *found = context;
    for (size_t i = 0; i < planned->count; i++)
        if (report->outcomes[i].status == VERDICT_OK)
            found[i] = report->outcomes[i].counted;
    return true;
}

int count_case(const planned_case *planned, double timeout, counters *found) {
    for (size_t i = 0; i < planned->count; i++)
        clear_counters(&found[i], side_of(planned->contenders[i].rung) == SIDE_GPU, 0);
    planned_case only = *planned;
    return sweep_run(&(sweep){.plan = &(plan){&only, 1},
                              .counted = true,
                              .timeout = timeout,
                              .quiet = true,
                              .context = found,
                              .on_case = keep_counters});
}

bool explain_slowness(const planned_case *planned, const contender *entry, text *sentence) {
    contender alone = *entry;
    planned_case only = *planned;
    only.contenders = &alone;
    only.count = 1;
    counters found;
    double timeout;
    failure unused;
    return read_timeout(&(arguments){0}, &timeout, &unused) &&
           count_case(&only, timeout, &found) == EXIT_WELL && add_reason(sentence, "It", &found);
}
