/* What a demo shows, whether it is live or recorded. */
#ifndef RUNGS_DEMO_CARDS_H
#define RUNGS_DEMO_CARDS_H

#include "driver/demo/listing.h"
#include "driver/demo/screen.h"
#include "model/ladder.h"

/* No string is null. */
typedef struct rung_card {
    const char *name, *idea, *work, *depth;
    const char *source_path, *source; /* the text is empty where there is none to show */
    bool is_baseline;
} rung_card;

/* `source` is the bundled one. */
rung_card card_of_entry(const ladder_entry *entry);

typedef struct rung_result {
    const char *status, *detail; /* as in results.csv */
    const char *knobs, *excerpt;
    double seconds, giga_rate;
    const struct counters *counted; /* may be null */
} rung_result;

typedef struct climbed {
    char name[64];
    bool passed, is_baseline;
    double seconds, giga_rate, of_ceiling;
} climbed;

typedef struct show {
    screen out;
    const problem *task;
    bool stepping, with_source, with_changes, recorded;
    double ceiling_seconds; /* of the side being climbed; 0 if it has none */
    strings headers_shown;
    rung_below below;
    climbed *history;
    size_t count;
    bool any_failed;
} show;

void show_title(const show *self, const char *case_words);
/* `ceiling` is null if none was measured. */
void show_side(show *self, side which, const char *hardware, const rung_result *ceiling);
/* With --step, whether the user wants another rung. */
bool show_goes_on(const show *self);
void show_card(show *self, const rung_card *card);
void show_result(show *self, const rung_card *card, const rung_result *result);
/* All of the bars together. */
void show_summary(const show *self);

#endif
