#include <stdlib.h>

#include "driver/explain/view.h"
#include "lessons/lesson.h"
#include "model/problem.h"
#include "support/alloc.h"

enum { USUAL_BANKS = 4 };

#define SCAN_OPTIONS "exclusive,op,ranges"

/* A problem's first lesson is its default. */
static const lesson LESSONS[] = {
    {"scan", "gpu/naive", SCAN_OPTIONS, play_scan, trace_naive_scan},
    {"scan", "gpu/work-efficient", SCAN_OPTIONS, play_scan, trace_tree_scan},
    {"scan", "gpu/shared", SCAN_OPTIONS ",banks", play_scan, trace_shared_scan},
    {"scan", "gpu/shared-padded", SCAN_OPTIONS ",banks", play_scan, trace_padded_scan},
    {"scan", "gpu/look-back", SCAN_OPTIONS ",tile", play_look_back},
    {"scan", "cpu/scalar", SCAN_OPTIONS, play_scan, trace_serial_scan},
    {"compact", "gpu/naive", "ranges", play_compact, trace_naive_scan},
    {"compact", "gpu/work-efficient", "ranges", play_compact, trace_tree_scan},
    {"compact", "gpu/shared", "ranges,banks", play_compact, trace_shared_scan},
    {"compact", "cpu/scan-scatter", "ranges", play_serial_compact},
    {"histogram", "gpu/naive", "bins,range", play_shared_counters},
    {"histogram", "gpu/shared", "bins,range,blocks", play_private_tables},
    {"histogram", "cpu/atomic", "bins,range,threads", play_shared_counters},
    {"histogram", "cpu/openmp", "bins,range,threads", play_private_tables},
    {"rle-encode", "gpu/naive", "ranges", play_rle_encode, trace_naive_scan},
    {"rle-encode", "gpu/work-efficient", "ranges", play_rle_encode, trace_tree_scan},
    {"rle-encode", "gpu/shared", "ranges,banks", play_rle_encode, trace_shared_scan},
    {"rle-decode", "gpu/naive", "ranges,lengths", play_decode_by_run, trace_tree_scan},
    {"rle-decode", "gpu/work-efficient", "ranges,lengths", play_decode_by_search, trace_tree_scan},
    {"rle-decode", "gpu/shared", "ranges,lengths,banks,tile", play_decode_in_tiles,
     trace_shared_scan},
    {"bdi-encode", "cpu/scalar", "line", play_bdi_line},
    {"bdi-encode", "gpu/naive", "line", play_bdi_line},
};

typedef struct domain {
    const char *problem_prefix, *example;
    int64_t least;
    uint64_t most;
} domain;

static const domain DOMAINS[] = {
    {"compact", "3,0,7,0,0,1,6,0", INT32_MIN, UINT32_MAX},
    {"histogram", "2,2,0,2,1,2,3,2", INT32_MIN, UINT32_MAX},
    {"rle", "5,5,5,5,2,9,9,9", 0, UINT8_MAX},
    {"bdi", "0x7f3a10,0x7f3a18,0,0x7f3c00,0x7f3a40,4,0x7f39f8,0x7f3a90", INT64_MIN, UINT64_MAX},
    {"", "3,1,7,0,4,1,6,3", INT32_MIN, UINT32_MAX},
};

static const lesson *find_lesson(const problem *task, const char *rung, failure *why) {
    text rungs = {0}, problems = {0};
    const lesson *found = NULL;
    for (const lesson *one = LESSONS; !found && one < LESSONS + COUNT_OF(LESSONS); one++) {
        if (one == LESSONS || !same(one->problem, one[-1].problem))
            text_add_item(&problems, ", ", one->problem);
        if (!same(one->problem, task->name))
            continue;
        text_add_item(&rungs, ", ", one->rung);
        /* The side may be left out, for the first rung of that name. */
        if (!rung || same(one->rung, rung) || same(one->rung + strlen("gpu/"), rung))
            found = one;
    }
    if (!found && rungs.length)
        describe_failure(why, "%s has no explanation of '%s'; it has %s", task->name, rung,
                         rungs.chars);
    else if (!found)
        describe_failure(why, "%s has no explanations; these do: %s", task->name, problems.chars);
    text_free(&rungs);
    text_free(&problems);
    return found;
}

static bool options_apply(const arguments *given, const lesson *chosen, failure *why) {
    char *list = must_format("rung,values,output,%s", chosen->options);
    const char *other = first_option_outside(given, list);
    free(list);
    return !other ||
           fail(why, "--%s does not apply to %s %s", other, chosen->problem, chosen->rung);
}

static bool read_exercise(const lesson *chosen, exercise *asked, trace *run, failure *why) {
    const char *op = argument(asked->given, "op"), *values = argument(asked->given, "values");
    if (op && !same(op, "sum") && !same(op, "max"))
        return fail(why, "explain's --op is sum or max, not '%s'; --ranges shows the order", op);
    run->takes_maximum = op && same(op, "max");
    const domain *allowed = DOMAINS;
    while (!starts_with(chosen->problem, allowed->problem_prefix))
        allowed++;
    return read_numbers("values", values ? values : allowed->example,
                        run->takes_maximum ? 0 : allowed->least, allowed->most, asked->values,
                        &asked->count, why) &&
           read_setting(asked, "banks", 2, MOST_VALUES, &asked->banks, why);
}

static bool explain(const arguments *given, trace *run, failure *why) {
    if (given->operands.count != 1)
        return fail(why, "explain takes one problem, as in: rungs explain scan --values 3,1,7,0");
    const problem *task = problem_named(given->operands.items[0], why);
    const lesson *chosen = task ? find_lesson(task, argument(given, "rung"), why) : NULL;
    exercise asked = {given, .exclusive = flag_given(given, "exclusive"), .banks = USUAL_BANKS};
    if (!chosen || !options_apply(given, chosen, why) || !read_exercise(chosen, &asked, run, why) ||
        !chosen->play(run, &asked, chosen, why))
        return false;

    char *title =
        must_format("%s, %s%s%s", chosen->problem, chosen->rung,
                    run->takes_maximum ? ", maximum" : "", asked.exclusive ? ", exclusive" : "");
    view shown = {run, title, flag_given(given, "ranges")};
    const char *path = argument(given, "output");
    bool to_file = path && !same(path, "-"), ok = !to_file || save_trace(&shown, path, why);
    if (!to_file)
        print_trace(&shown);
    free(title);
    return ok;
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
    .details = "It needs no GPU. It covers scan, compact, histogram, rle-encode, rle-decode\n"
               "and bdi-encode; a rung that has no explanation lists those that do.\n",
    .examples = "  rungs explain scan --rung gpu/work-efficient --values 3,1,7,0,4,1,6,3\n"
                "  rungs explain scan --rung gpu/look-back --ranges -o look-back.html\n"
                "  rungs explain histogram --rung gpu/shared -o frames\n"
                "  rungs explain rle-decode --values 7,8,9 --lengths 3,0,2\n",
    .options =
        (const option[]){
            {"rung", "NAME", "the rung to follow (default: the simplest parallel one)"},
            {"values", "LIST", "up to 32 whole numbers (default: an example)"},
            {"output", "FILE", "FILE.html for one page; FILE.svg or a folder for SVG frames", 'o'},
            {"ranges", NULL, "label each cell with the span i:j that it has combined"},
            {"exclusive", NULL, "scan: leave each element out of its own prefix"},
            {"op", "NAME", "scan: sum (the default) or max"},
            {"banks", "N", "the banks of shared memory, and the lanes of a warp (default 4)"},
            {"tile", "N", "the elements in a tile"},
            {"bins", "N", "histogram: 1 to 16 (default: a bin a value, if that is enough)"},
            {"range", "LO:HI", "histogram: half-open (default: from 0, and holding every value)"},
            {"threads", "N", "histogram: 1 to 4 CPU threads (default 4)"},
            {"blocks", "N", "histogram: 1 to 4 GPU blocks (default 2)"},
            {"lengths", "LIST", "rle-decode: a length for each value (default: encode --values)"},
            {"line", "N", "bdi-encode: 64 (the default) or 32 bytes, which --values share"},
            {0}},
    .run = execute,
};
REGISTER_COMMAND(explain_command)
