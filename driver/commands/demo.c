#include <stdlib.h>

#include "driver/demo/demo.h"
#include "driver/plan/selection.h"
#include "driver/plugin/load.h"
#include "support/alloc.h"

/* --replay takes a folder or none, so its folder arrives as an operand, before or after. */
static bool read_operands(const arguments *given, show *self, const char **folder, failure *why) {
    const strings *operands = given->operands.count ? &given->operands : plugin_problems();
    const char *replay = argument(given, "replay");
    *folder = self->recorded && !same(replay, "1") ? replay : NULL;
    if (operands->count == 2 && self->recorded && !*folder) {
        size_t first_is_folder =
            !problem_named(operands->items[0], why) && problem_named(operands->items[1], why);
        *folder = operands->items[!first_is_folder];
        self->task = problem_named(operands->items[first_is_folder], why);
    } else if (operands->count == 1) {
        self->task = problem_named(operands->items[0], why);
    } else {
        describe_failure(why, "demo takes one problem; `rungs list` names them");
    }
    return self->task;
}

static bool suits_a_replay(const arguments *given, failure *why) {
    const char *other = first_option_outside(given, "replay,step,source,changes,rung");
    return !other || fail(why, "--%s cannot change what was recorded", other);
}

static int execute(const arguments *given) {
    show self = {open_screen(), .stepping = flag_given(given, "step"),
                 .with_source = flag_given(given, "source") || flag_given(given, "changes"),
                 .with_changes = flag_given(given, "changes"),
                 .recorded = flag_given(given, "replay")};
    const char *folder;
    failure why;
    if (!read_operands(given, &self, &folder, &why) ||
        (self.recorded && !suits_a_replay(given, &why)))
        return reject(&why);
    int status = self.recorded ? climb_recorded(&self, folder, argument(given, "rung"))
                               : climb_live(&self, given);
    strings_free(&self.headers_shown);
    forget_rung_below(&self.below);
    free(self.history);
    return status;
}

static const command demo_command = {
    .name = "demo",
    .order = 80,
    .usage = "PROBLEM [--step] [--source] [--replay [DIR]] [options]",
    .summary = "climb a ladder live, rung by rung, for a lecture",
    .examples = "  rungs demo scan\n"
                "  rungs demo scan --step --source --rung 'gpu/*'\n"
                "  rungs demo histogram --data photo.jpg\n"
                "  rungs demo scan --replay\n",
    .options = (const option[]){{"step", NULL, "wait for a key before each rung; q stops"},
                                {"source", NULL, "show each rung's code"},
                                {"changes", NULL,
                                 "show the code, and mark what changed from the rung below"},
                                {"replay", NULL,
                                 "play the run saved in DIR, or else the one that came with the "
                                 "program, and measure nothing",
                                 .takes_text = true},
                                {0}},
    .add_options = add_selection_options,
    .run = execute,
};
REGISTER_COMMAND(demo_command)
