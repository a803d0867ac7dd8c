#include "driver/plan/selection.h"
#include "driver/plugin/load.h"
#include "driver/sweep/sweep.h"
#include "plots/plots.h"
#include "support/files.h"

static bool deliver(void *context, const bench_case *job, failure *why) {
    const char *path = argument(context, "output");
    if (job->right_answer_is_an_error)
        return fail(why, "%s", job->note);
    answer result = answer_of_case(job);
    if (job->note[0])
        complain("%s", job->note);
    if (!path || same(path, "-"))
        return print_answer(&result, why);
    if (result.picture == RUNGS_BARS && has_extension(path, "png svg pdf "))
        return plot_answer(&result, job->data, path, why);
    return save_answer(&result, path, why);
}

static bool explain_verdict(void *context, const planned_case *planned, const case_report *report,
                            failure *why) {
    (void)context;
    const outcome *result = &report->outcomes[0];
    const char *name = planned->contenders[0].rung->name;
    if (verdict_is_failure(result->status))
        complain("%s %s: %s", name, verdict_name(result->status), result->detail);
    return result->status != VERDICT_SKIPPED ||
           fail(why, "%s cannot run this case: %s", name, result->detail);
}

static bool read_problem_and_data(const arguments *given, plan_request *request, failure *why) {
    const strings *named = given->operands.count ? &given->operands : plugin_problems();
    if (named->count != 1)
        return fail(why, "apply takes one problem, as in: rungs apply scan --data FILE");
    const problem *task = problem_named(named->items[0], why);
    if (!task)
        return false;
    bool has_guests = plugin_rungs() && !origin_of_problem(task);
    request->usual_rungs = has_guests || !top_rung(task) ? plugin_rungs() : top_rung(task)->name;
    return argument(given, "data") || !takes_data(task) ||
           fail(why, "apply needs --data: a file, - for standard input, or a generator");
}

static bool is_one_call(const plan *made, failure *why) {
    if (made->count > 1)
        return fail(why, "apply computes one answer, and these options make %zu cases",
                    made->count);
    const planned_case *only = &made->cases[0];
    if (only->contenders[0].rung->flags & RUNGS_CEILING && row_end(only, 0) == only->count)
        return fail(why, "a ceiling computes no answer; choose another --rung");
    return only->count == 1 ||
           fail(why, "apply uses one rung at one setting, and these options choose %zu",
                only->count);
}

static int execute(const arguments *given) {
    plan made = {0};
    plan_request request = {given, PRESET_APPLY};
    sweep settings = {.plan = &made,
                      .quiet = true,
                      .context = (void *)given,
                      .on_case = explain_verdict,
                      .on_answer = deliver};
    failure why;
    bool ok = read_problem_and_data(given, &request, &why) &&
              read_timeout(given, &settings.timeout, &why) && plan_make(&request, &made, &why) &&
              is_one_call(&made, &why);
    int status = ok ? sweep_run(&settings) : reject(&why);
    plan_free(&made);
    return status;
}

static const command apply_command = {
    .name = "apply",
    .order = 40,
    .usage = "PROBLEM --data X [-o FILE] [options]",
    .summary = "compute an answer with one rung, check it, and print or save it",
    .details = "The rung is the highest on the CPU, unless --rung or --plugin gives another.\n",
    .examples = "  echo 3 1 7 0 4 | rungs apply scan --data -\n"
                "  rungs apply scan --data sales.csv --column amount --exclusive\n"
                "  rungs apply histogram --data photo.jpg -o histogram.png\n"
                "  rungs apply compact --data values.npy --rung gpu/tuned -o kept.npy\n",
    .options =
        (const option[]){{"output", "FILE",
                          "save as .npy, .csv, a picture where the problem has one, or raw", 'o'},
                         {0}},
    .add_options = add_selection_options,
    .run = execute,
};
REGISTER_COMMAND(apply_command)
