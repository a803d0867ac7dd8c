#include "results/standing.h"

#include "support/failure.h"

void count_status(standing *so_far, const char *status, const char *role) {
    bool passed = same(status, "ok"), skipped = same(status, "skipped");
    so_far->passed += passed;
    so_far->skipped += skipped;
    so_far->failed += !passed && !skipped;
    so_far->ceilings_passed += passed && same(role, "ceiling");
    so_far->ceilings_skipped += skipped && same(role, "ceiling");
}

void count_record(standing *so_far, named_record line) {
    if (strings_find(line.header, "status") >= 0)
        count_status(so_far, cell_named(line, "status"), cell_named(line, "role"));
    else if (same(cell_named(line, "verdict"), "passed") &&
             !same(cell_named(line, "target_met"), "no"))
        so_far->passed++;
    else
        so_far->failed++;
}

int status_of_standing(const standing *reached) {
    if (reached->failed)
        return EXIT_RUNG_FAILED;
    /* A ceiling that ran does not make up for the rungs that did not. */
    bool wanted_rungs = reached->skipped > reached->ceilings_skipped;
    if (!reached->skipped || reached->passed > (wanted_rungs ? reached->ceilings_passed : 0))
        return EXIT_WELL;
    complain("nothing was checked: every rung was skipped");
    return EXIT_RUNG_FAILED;
}
