/* The cases of a problem that does not list its own. */
#include "core/sizes.h"
#include "model/problem.h"

/* clang-format off */
static const rungs_presets USUAL_PRESETS = {
    .usual = {"--size " USUAL_SIZES},
    .quick = {"--size " QUICK_SIZES},
    .full = {"--size " FULL_SIZES "," AWKWARD_SIZES,
             "--size 2^24 --block all --items all --threads all"},
    .headline = {"--size 2^26"},
    .demo = {"--size 2^24"},
    .check = {"--size " EDGE_SIZES ",2^21+5",
              "--size 1,33,10007,300007 --offset 1,3 " USUAL_KNOBS,
              "--size 70001 --repeat 3 " USUAL_KNOBS},
    .check_quick = {"--size " FEW_EDGE_SIZES,
                    "--size 10007 --offset 1 " USUAL_KNOBS,
                    "--size 70001 --repeat 3 " USUAL_KNOBS},
    .check_large = {"--size 2^31,2^32+1 " USUAL_KNOBS},
    .apply = {"--size 16"},
    .survey = {""},
};
/* clang-format on */

static const char *const *lines_among(const rungs_presets *all, preset_kind kind) {
    const char *const *in_order[] = {all->usual, all->quick, all->full,        all->headline,
                                     all->demo,  all->check, all->check_quick, all->check_large,
                                     all->apply, all->survey};
    return in_order[kind];
}

const char *const *preset_lines(const problem *task, preset_kind kind) {
    const char *const *own = lines_among(&task->presets, kind);
    return own[0] ? own : lines_among(&USUAL_PRESETS, kind);
}
