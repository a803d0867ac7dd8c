#include "driver/demo/cards.h"

#include <stdio.h>
#include <stdlib.h>

#include "driver/bundle.h"
#include "driver/demo/listing.h"
#include "plots/label.h"
#include "results/reason.h"
#include "support/alloc.h"

enum { CARD_BAR = 40, SUMMARY_BAR = 36, SUMMARY_NAME = 20 };

static const char *or_empty(const char *string) {
    return string ? string : "";
}

rung_card card_of_entry(const ladder_entry *entry) {
    const rungs_rung *rung = entry->rung;
    return (rung_card){rung->name,
                       or_empty(rung->idea),
                       or_empty(rung->work),
                       or_empty(rung->depth),
                       entry->source,
                       or_empty(bundled(entry->source)),
                       rung->flags & RUNGS_BASELINE};
}

static void print_rule(const show *self) {
    use_ink(&self->out, INK_FAINT);
    for (int i = 0; i < SCREEN_COLUMNS - 1; i++)
        fputs(self->out.unicode ? "\u2500" : "-", stdout);
    use_ink(&self->out, INK_PLAIN);
    putchar('\n');
}

static void say(const show *self, ink colour, int indent, text *line) {
    print_prose(&self->out, colour, "", indent, text_string(line));
    text_free(line);
}

void show_title(const show *self, const char *case_words) {
    text line = {0};
    text_addf(&line, "%s: %s", self->task->name, self->task->summary);
    say(self, INK_BOLD, 0, &line);
    text_addf(&line, "The case: %s. %s counts %s.", case_words, rate_unit_of(self->task),
              self->task->counted);
    say(self, INK_PLAIN, 0, &line);
}

void show_side(show *self, side which, const char *hardware, const rung_result *ceiling) {
    forget_rung_below(&self->below);
    bool has_ceiling = ceiling && same(ceiling->status, "ok");
    self->ceiling_seconds = has_ceiling ? ceiling->seconds : 0;
    show_status(&self->out, "");
    putchar('\n');
    print_rule(self);
    text line = {0};
    text_addf(&line, "%s%s %s", which == SIDE_GPU ? "GPU" : "CPU",
              self->recorded ? ", recorded on" : ":", *hardware ? hardware : "unnamed hardware");
    say(self, INK_BOLD, 0, &line);
    if (has_ceiling)
        text_addf(&line, "A full bar is the ceiling, %s %s: %s and nothing else.",
                  figure_label(ceiling->giga_rate).chars, rate_unit_of(self->task),
                  self->task->counts_operations ? "the arithmetic" : "moving the bytes");
    else
        text_addf(&line, "There is no ceiling to draw bars against%s%s.", ceiling ? ": " : "",
                  ceiling ? ceiling->detail : "");
    self->any_failed |= ceiling && !has_ceiling && !same(ceiling->status, "skipped");
    say(self, INK_PLAIN, 0, &line);
    print_rule(self);
}

bool show_goes_on(const show *self) {
    return !self->stepping || wait_for_key(&self->out);
}

void show_card(show *self, const rung_card *card) {
    text line = {0};
    putchar('\n');
    text_addf(&line, "%s%s", card->name, card->is_baseline ? " (a library, for comparison)" : "");
    if (self->with_source && *card->source) {
        print_listing(&self->out, card->source_path, card->source, &self->headers_shown,
                      self->with_changes && !card->is_baseline ? &self->below : NULL);
        putchar('\n');
    }
    say(self, INK_BOLD, 0, &line);
    if (*card->idea)
        print_prose(&self->out, INK_PLAIN, "", 2, card->idea);
    if (*card->work && *card->depth) {
        text_addf(&line, "work %s, depth %s", card->work, card->depth);
        say(self, INK_PLAIN, 2, &line);
    }
    if (!self->recorded)
        show_status(&self->out, "  checking, then timing ...");
}

/* A library is no step of the ladder, so nothing is measured from it. */
static const climbed *rung_before(const show *self) {
    for (size_t i = self->count; i-- > 0;)
        if (self->history[i].passed && !self->history[i].is_baseline)
            return &self->history[i];
    return NULL;
}

static void print_figures(const show *self, const climbed *now, const char *knobs) {
    print_inked(&self->out, INK_GOOD, "  passed");
    text line = {0}, printable = {0};
    text_addf(&line, " in %s%s", format_seconds(now->seconds).chars,
              self->recorded ? " (recorded)" : "");
    const climbed *before = rung_before(self);
    if (before)
        text_addf(&line, ", %sx the speed of %s",
                  figure_label(before->seconds / now->seconds).chars, before->name);
    if (*knobs && line.length + strlen(knobs) + strlen("  passed; ") < SCREEN_COLUMNS)
        text_addf(&line, "; %s", knobs);
    text_add_printable(&printable, line.chars);
    printf("%.*s\n", SCREEN_COLUMNS - (int)strlen("  passed"), printable.chars);
    text_free(&line);
    text_free(&printable);

    if (now->of_ceiling > 0)
        grow_bar(&self->out, 2, CARD_BAR, now->of_ceiling);
    print_inked(&self->out, INK_BOLD, "  %s %s", figure_label(now->giga_rate).chars,
                rate_unit_of(self->task));
    if (now->of_ceiling > 0)
        printf(", %s of ceiling", percent_label(now->of_ceiling).chars);
    putchar('\n');
}

void show_result(show *self, const rung_card *card, const rung_result *result) {
    show_status(&self->out, "");
    climbed now = {.passed = same(result->status, "ok"), .is_baseline = card->is_baseline};
    text line = {0};
    text_add_printable(&line, card->name);
    snprintf(now.name, sizeof now.name, "%s", text_string(&line));
    text_free(&line);
    if (same(result->status, "skipped")) {
        print_prose(&self->out, INK_WARNING, "  skipped:", 11, result->detail);
        return;
    }
    if (now.passed) {
        now.seconds = result->seconds;
        now.giga_rate = result->giga_rate;
        now.of_ceiling = self->ceiling_seconds / result->seconds;
        fputs(result->excerpt, stdout);
        print_figures(self, &now, result->knobs);
        if (result->counted && add_reason(&line, "It", result->counted))
            say(self, INK_PLAIN, 2, &line);
    } else {
        text_addf(&line, "%s: %s", result->status, result->detail);
        print_prose(&self->out, INK_BAD, "  FAILED,", 10, line.chars);
        text_free(&line);
        self->any_failed = true;
    }
    APPEND(self->history, self->count, now);
    fflush(stdout);
}

void show_summary(const show *self) {
    if (!self->count)
        return;
    putchar('\n');
    print_rule(self);
    print_inked(&self->out, INK_BOLD, "%-*s %-*s %9s %11s", SUMMARY_NAME,
                self->recorded ? "as recorded" : "the whole ladder", SUMMARY_BAR + 1,
                "toward its side's ceiling", rate_unit_of(self->task), "vs first");
    putchar('\n');
    double first = 0;
    for (const climbed *one = self->history; one < self->history + self->count; one++) {
        printf("%-*.*s ", SUMMARY_NAME, SUMMARY_NAME, one->name);
        first = first > 0 ? first : one->seconds;
        if (one->passed) {
            print_bar(&self->out, SUMMARY_BAR, one->of_ceiling);
            printf(" %9s %10sx", figure_label(one->giga_rate).chars,
                   figure_label(first / one->seconds).chars);
        } else {
            print_inked(&self->out, INK_BAD, "FAILED");
        }
        putchar('\n');
    }
}
