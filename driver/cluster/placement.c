#include "driver/cluster/placement.h"

#include "driver/plan/selection.h"
#include "driver/sweep/machine.h"
#include "results/csv.h"
#include "results/record.h"
#include "support/alloc.h"

void add_unclaimed_options(options *list, const option *wanted) {
    for (; wanted->name; wanted++) {
        bool claimed = false;
        for (size_t i = 0; i < list->count; i++)
            claimed |= same(list->items[i].name, wanted->name);
        if (!claimed)
            APPEND(list->items, list->count, *wanted);
    }
}

const char *unclaimed_argument(const arguments *given, const char *name) {
    strings knobs = knob_names(), parameters = parameter_names();
    bool claimed = strings_find(&knobs, name) >= 0 || strings_find(&parameters, name) >= 0;
    strings_free(&knobs);
    strings_free(&parameters);
    return claimed ? NULL : argument(given, name);
}

void add_placement_options(options *list) {
    static const option placing[] = {
        {"device", "N", "the card, counted from 0 among those that CUDA_VISIBLE_DEVICES allows"},
        {"label", "TEXT", "your own name for this run, such as a commit, to be saved with it"},
        {"shard", "I/N", "do only part I of N, counted from 1; `rungs merge` joins the parts"},
        {0}};
    add_unclaimed_options(list, placing);
}

static bool read_saved_words(const char *folder, strings *words, failure *why) {
    text contents = {0};
    bool ok = read_in_folder(folder, "arguments.csv", &contents, why) ||
              fail(why, "there is no run to resume: %s", why->message);
    const char *cursor = text_string(&contents);
    if (ok)
        csv_read_record(&cursor, ',', words);
    text_free(&contents);
    return ok;
}

static int place_and_run(const arguments *given, const arguments *latest, placed_command *work) {
    placement where = {argument(latest, "out"), unclaimed_argument(given, "label"),
                       unclaimed_argument(argument(latest, "device") ? latest : given, "device"),
                       .resuming = flag_given(latest, "resume"),
                       .dry_run = flag_given(latest, "dry-run")};
    failure why;
    bool ok = parse_shard(unclaimed_argument(given, "shard"), &where.which, &why) &&
              choose_device(where.device, &why);
    return ok ? work(given, latest, &where) : reject(&why);
}

int run_in_place(const command *chosen, const arguments *typed, placed_command *work) {
    bool resuming = flag_given(typed, "resume");
    if (resuming && !argument(typed, "out")) {
        complain("--resume needs the run's folder: --out DIR");
        return EXIT_BAD_INPUT;
    }
    if (!resuming || typed->operands.count ||
        first_option_outside(typed, "resume,out,no-charts,dry-run,device"))
        return place_and_run(typed, typed, work);

    strings words = {0};
    arguments original = {0};
    failure why;
    bool ok = read_saved_words(argument(typed, "out"), &words, &why) &&
              parse_arguments(chosen, &words, &original, &why);
    int status = ok ? place_and_run(&original, typed, work) : reject(&why);
    arguments_free(&original);
    strings_free(&words);
    return status;
}
