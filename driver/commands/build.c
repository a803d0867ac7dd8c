#include "driver/plan/plan.h"
#include "driver/plan/selection.h"
#include "driver/variants/variants.h"

/* `check` has a case of every variant. */
static int execute(const arguments *given) {
    plan made;
    failure why;
    bool ok =
        plan_make(&(plan_request){given, PRESET_CHECK_QUICK, .for_any_machine = true}, &made, &why);
    ok = ok && (!first_missing_variant() || fail(&why, "%s", first_missing_variant()));
    plan_free(&made);
    return ok ? EXIT_WELL : reject(&why);
}

static const command build_command = {
    .name = "build",
    .order = 105,
    .usage = "[PROBLEM...] [options]",
    .summary = "compile ahead the types and operators that are otherwise made on first use",
    .details = "It needs no card, so it suits a cluster's login node. What it makes is kept in\n"
               "$RUNGS_CACHE, by default ~/.cache/rungs, which can be deleted at any time.\n",
    .examples = "  rungs build\n"
                "  rungs build scan reduce --op mine.h\n",
    .add_options = add_selection_options,
    .run = execute,
};
REGISTER_COMMAND(build_command)
