/* The two ways to fill a show. Each returns an exit status, having complained of any trouble. */
#ifndef RUNGS_DEMO_DEMO_H
#define RUNGS_DEMO_DEMO_H

#include "driver/cli/command.h"
#include "driver/demo/cards.h"

int climb_live(show *self, const arguments *given);

/* `folder` is null for a recording that came with the program; `rungs` is null for all. */
int climb_recorded(show *self, const char *folder, const char *rungs);

#endif
