#include <stdlib.h>

#include "driver/cli/command.h"
#include "driver/explain/view.h"
#include "lessons/lesson.h"
#include "model/problem.h"
#include "support/alloc.h"

enum { USUAL_BANKS = 4 };

static const course *find_course(const problem *task, failure *why) {
    text others = {0};
    for (size_t i = 0; i < problem_count(); i++)
        if (course_for(problem_at(i)->name))
            text_add_item(&others, ", ", problem_at(i)->name);
    describe_failure(why, "%s has no explanations; these do: %s", task->name, text_string(&others));
    text_free(&others);
    return course_for(task->name);
}

static const lesson *find_lesson(const course *offered, const char *rung, failure *why) {
    text rungs = {0};
    const lesson *found = NULL;
    for (const lesson *one = offered->lessons; !found && one->rung; one++) {
        text_add_item(&rungs, ", ", one->rung);
        /* The side may be left out, for the first rung of that name. */
        if (!rung || same(one->rung, rung) || same(one->rung + strlen("gpu/"), rung))
            found = one;
    }
    if (!found)
        describe_failure(why, "%s has no explanation of '%s'; it has %s", offered->problem, rung,
                         text_string(&rungs));
    text_free(&rungs);
    return found;
}

static bool options_apply(const arguments *given, const course *offered, const lesson *chosen,
                          failure *why) {
    char *list = must_format("rung,values,output,%s", chosen->options);
    const char *other = first_option_outside(given, list);
    free(list);
    return !other ||
           fail(why, "--%s does not apply to %s %s", other, offered->problem, chosen->rung);
}

static bool read_exercise(const course *offered, exercise *asked, trace *run, failure *why) {
    const char *values = option_text(asked, "values");
    asked->least = offered->least;
    return (!offered->prepare || offered->prepare(run, asked, why)) &&
           read_numbers("values", values ? values : offered->example, asked->least, offered->most,
                        asked->values, &asked->count, why) &&
           read_setting(asked, "banks", 2, MOST_VALUES, &asked->banks, why);
}

static bool explain(const arguments *given, trace *run, failure *why) {
    if (given->operands.count != 1)
        return fail(why, "explain takes one problem, as in: rungs explain scan --values 3,1,7,0");
    const problem *task = problem_named(given->operands.items[0], why);
    const course *offered = task ? find_course(task, why) : NULL;
    const lesson *chosen = offered ? find_lesson(offered, argument(given, "rung"), why) : NULL;
    exercise asked = {&given->names, &given->values, .banks = USUAL_BANKS};
    if (!chosen || !options_apply(given, offered, chosen, why) ||
        !read_exercise(offered, &asked, run, why) || !chosen->play(run, &asked, chosen, why))
        return false;

    char *title = must_format("%s, %s%s", offered->problem, chosen->rung, asked.manner);
    view shown = {run, title, flag_given(given, "ranges")};
    const char *path = argument(given, "output");
    bool to_file = path && !same(path, "-"), ok = !to_file || save_trace(&shown, path, why);
    if (!to_file)
        print_trace(&shown);
    free(title);
    return ok;
}

static bool add_options(const strings *words, options *list, failure *why) {
    (void)words, (void)why;
    for (size_t i = 0; i < problem_count(); i++) {
        const course *offered = course_for(problem_at(i)->name);
        for (const lesson_option *own = offered ? offered->options : NULL; own && own->name; own++)
            APPEND(list->items, list->count, (option){own->name, own->value, own->help});
    }
    return true;
}

static int execute(const arguments *given) {
    trace run = {0};
    failure why;
    int status = explain(given, &run, &why) ? EXIT_WELL : reject(&why);
    trace_free(&run);
    return status;
}

static const command explain_command = {
    .name = "explain",
    .order = 90,
    .usage = "PROBLEM [--rung R] [--values LIST] [-o FILE] [options]",
    .summary = "show each step of a rung on a few values, as text or pictures",
    .details = "It needs no GPU. A problem or rung with no explanation lists those that do.\n",
    .examples = "  rungs explain scan --rung gpu/work-efficient --values 3,1,7,0,4,1,6,3\n"
                "  rungs explain scan --rung gpu/look-back --ranges -o look-back.html\n"
                "  rungs explain reduce --rung gpu/warp-shuffle -o slides.pdf\n"
                "  rungs explain histogram --rung gpu/shared -o frames\n"
                "  rungs explain rle-decode --values 7,8,9 --lengths 3,0,2\n",
    .options =
        (const option[]){
            {"rung", "NAME", "the rung to follow (default: the simplest parallel one)"},
            {"values", "LIST", "up to 32 whole numbers (default: an example)"},
            {"output", "FILE",
             "FILE.html or FILE.pdf for one file; FILE.png, FILE.svg or a folder for a file a "
             "frame",
             'o'},
            {"ranges", NULL, "label each cell with the span i:j that it has combined"},
            {"banks", "N", "the banks of shared memory, and the lanes of a warp (default 4)"},
            {0}},
    .add_options = add_options,
    .run = execute,
};
REGISTER_COMMAND(explain_command)
