#include "driver/commands/compare_print.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "plots/label.h"
#include "results/csv.h"
#include "support/alloc.h"
#include "support/numbers.h"

static const char *or_unknown(const char *fact) {
    return *fact ? fact : "not recorded";
}

static void add_doubts(strings *notes, const saved_run *run) {
    size_t suspect = 0;
    for (size_t i = 0; i < run->row_count; i++)
        suspect += strstr(run->rows[i].note, FAR_ABOVE_CEILING) != NULL;
    if (suspect)
        strings_add(notes, make_label("%s has %zu suspect row%s, far above the ceiling",
                                      run->folder, suspect, suspect == 1 ? "" : "s")
                               .chars);
    if (*machine_fact(run, "doubts"))
        strings_add(notes, make_label("the times in %s are doubtful: %s", run->folder,
                                      machine_fact(run, "doubts"))
                               .chars);
}

/* The folder, and the user's label for it. */
static label name_of(const saved_run *run) {
    const char *own = machine_fact(run, "label");
    return *own ? make_label("%s (%s)", run->folder, own) : make_label("%s", run->folder);
}

strings comparison_notes(const comparison *made) {
    static const char *const keys[] = {"cpu",
                                       "cpu_cores",
                                       "cpu_isa",
                                       "gpu",
                                       "driver",
                                       "cuda",
                                       "cub",
                                       "cuda_compiler",
                                       "c_compiler",
                                       "os",
                                       "cuda_launch_blocking"};
    strings found = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *before = machine_fact(made->reference, keys[i]);
        const char *after = machine_fact(made->subject, keys[i]);
        if (!same(before, after))
            strings_add(&found, make_label("the machines differ in %s: %s, then %s", keys[i],
                                           or_unknown(before), or_unknown(after))
                                    .chars);
    }
    add_doubts(&found, made->reference);
    if (made->subject != made->reference)
        add_doubts(&found, made->subject);
    if (made->drift > log(1.1))
        strings_add(&found,
                    make_label("times scatter widely between these runs, so a change of under "
                               "%.0f%% may be too close to call; a quieter machine would see more",
                               100 * expm1(made->drift))
                        .chars);
    return found;
}

static label words_of(const saved_run *run, const saved_row *row, bool setting) {
    text words = {0};
    if (row)
        describe_fields(&words, run, row, setting ? run->knob_fields : run->case_fields);
    label made = make_label("%s", text_string(&words));
    text_free(&words);
    return made;
}

static const saved_row *either_row(const pairing *pair) {
    return pair->subject ? pair->subject : pair->reference;
}

static label case_of(const comparison *made, const pairing *pair) {
    return words_of(pair->subject ? made->subject : made->reference, either_row(pair), false);
}

static label setting_of(const comparison *made, const pairing *pair) {
    label before = words_of(made->reference, pair->reference, true);
    label after = words_of(made->subject, pair->subject, true);
    if (!pair->subject)
        return before;
    if (made->against || !*before.chars || same(before.chars, after.chars))
        return after;
    return make_label("%s, was %s", after.chars, before.chars);
}

/* Why a pair has no ratio; empty if it has one. */
static label reason_of(const comparison *made, const pairing *pair) {
    text said = {0};
    for (int first = 0; first < 2; first++) {
        const saved_row *row = first ? pair->reference : pair->subject;
        if (row && row->ok)
            continue;
        text_add(&said, said.length ? "; " : "");
        if (first && made->against)
            text_addf(&said, "%s ", made->against);
        text_add(&said, row ? row->status : "not run");
        if (made->reference != made->subject)
            text_addf(&said, " in %s", (first ? made->reference : made->subject)->folder);
        if (row && *row->detail)
            text_addf(&said, " (%s)", row->detail);
    }
    label reason = make_label("%s", text_string(&said));
    text_free(&said);
    return reason;
}

static label rung_of(const comparison *made, const pairing *pair) {
    label setting = setting_of(made, pair);
    const char *rung = either_row(pair)->field[FIELD_RUNG];
    return *setting.chars ? make_label("%s (%s)", rung, setting.chars) : make_label("%s", rung);
}

static short_text time_of(const saved_row *row) {
    return row && row->ok ? format_seconds(row->median_s) : (short_text){"-"};
}

static void print_pair(const comparison *made, const pairing *pair, int name_width) {
    judgement found = pair->judgement;
    printf("  %-*s %10s %10s ", name_width, rung_of(made, pair).chars,
           time_of(pair->reference).chars, time_of(pair->subject).chars);
    if (found.speed > 0)
        printf("%7sx  %-17s %s\n", figure_label(found.speed).chars,
               make_label("%s to %s", figure_label(found.low).chars, figure_label(found.high).chars)
                   .chars,
               ruling_name(found.ruling));
    else
        printf("%8s  %-17s %s: %s\n", "-", "-", ruling_name(found.ruling),
               reason_of(made, pair).chars);
}

static void print_totals(const comparison *made) {
    size_t totals[RULING_COUNT] = {0}, ceilings = 0;
    for (size_t i = 0; i < made->pairs.count; i++) {
        ruling outcome = made->pairs.items[i].judgement.ruling;
        totals[outcome]++;
        ceilings += either_row(&made->pairs.items[i])->role == SAVED_CEILING &&
                    (outcome == RULING_FASTER || outcome == RULING_SLOWER);
    }
    for (int outcome = 0; outcome < RULING_COUNT; outcome++)
        printf("%s%zu %s", outcome ? ", " : "\n", totals[outcome], ruling_name((ruling)outcome));
    puts(".");
    if (ceilings)
        printf("The ceiling moved in %zu of these rows, so the machine itself ran differently.\n",
               ceilings);
}

void print_comparison(const comparison *made) {
    int name_width = 4;
    for (size_t i = 0; i < made->pairs.count; i++) {
        int width = (int)strlen(rung_of(made, &made->pairs.items[i]).chars);
        name_width = width > name_width && width <= 60 ? width : name_width;
    }
    puts(make_label("Speed of %s against %s%s%s; above 1 is faster.", name_of(made->subject).chars,
                    made->against ? made->against : "",
                    made->against && made->reference != made->subject ? " in " : "",
                    made->against && made->reference == made->subject
                        ? ""
                        : name_of(made->reference).chars)
             .chars);
    strings notes = comparison_notes(made);
    for (size_t i = 0; i < notes.count; i++)
        printf("Note: %s.\n", notes.items[i]);
    strings_free(&notes);

    label heading = {0};
    for (size_t i = 0; i < made->pairs.count; i++) {
        label here = case_of(made, &made->pairs.items[i]);
        if (!same(here.chars, heading.chars))
            printf("\n%s\n  %-*s %10s %10s %8s  %-17s %s\n", here.chars, name_width, "rung",
                   made->against ? "reference" : "before", made->against ? "time" : "after",
                   "speed", "95% interval", "verdict");
        heading = here;
        print_pair(made, &made->pairs.items[i], name_width);
    }
    print_totals(made);
}

static void add_figure(strings *cells, double value) {
    strings_add(cells, value > 0 ? make_label("%.6g", value).chars : "");
}

static void print_record(strings *cells) {
    text line = {0};
    csv_add_record(&line, cells);
    fputs(text_string(&line), stdout);
    text_free(&line);
    strings_free(cells);
}

void print_comparison_csv(const comparison *made) {
    strings cells = strings_split(
        "verdict,speed,low,high,reference_s,subject_s,problem,rung,n,data,setting,case,detail,"
        "reference_label,subject_label",
        ',');
    print_record(&cells);
    for (size_t i = 0; i < made->pairs.count; i++) {
        const pairing *pair = &made->pairs.items[i];
        strings_add(&cells, ruling_name(pair->judgement.ruling));
        add_figure(&cells, pair->judgement.speed);
        add_figure(&cells, pair->judgement.low);
        add_figure(&cells, pair->judgement.high);
        add_figure(&cells, pair->reference ? pair->reference->median_s : 0);
        add_figure(&cells, pair->subject ? pair->subject->median_s : 0);
        static const size_t fields[] = {FIELD_PROBLEM, FIELD_RUNG, FIELD_N, FIELD_DATA};
        for (size_t f = 0; f < COUNT_OF(fields); f++)
            strings_add(&cells, either_row(pair)->field[fields[f]]);
        strings_add(&cells, setting_of(made, pair).chars);
        strings_add(&cells, case_of(made, pair).chars);
        strings_add(&cells, reason_of(made, pair).chars);
        strings_add(&cells, machine_fact(made->reference, "label"));
        strings_add(&cells, machine_fact(made->subject, "label"));
        print_record(&cells);
    }
}
