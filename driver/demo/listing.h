/* A rung's source, as a slide would show it. */
#ifndef RUNGS_DEMO_LISTING_H
#define RUNGS_DEMO_LISTING_H

#include "driver/demo/screen.h"
#include "support/text.h"

/* The rung that was listed last. It starts as {0}. */
typedef struct rung_below {
    text path, code;
} rung_below;

void forget_rung_below(rung_below *below);

/* The opening comment and the code, without the includes and the rung's registration. Rungs
 * often share their kernel, so the headers from the rung's own folder come first. `shown` collects
 * their paths, and one that is already there is only named. Unless `below` is null, what has
 * changed since that rung is marked, and this rung takes its place. */
void print_listing(const screen *out, const char *path, const char *source, strings *shown,
                   rung_below *below);

#endif
