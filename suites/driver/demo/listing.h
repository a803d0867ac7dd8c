/* A rung's source, as a slide would show it. */
#ifndef RUNGS_DEMO_LISTING_H
#define RUNGS_DEMO_LISTING_H

#include "suites/driver/demo/screen.h"

/* The opening comment and the code, without the includes and the rung's registration. */
void print_listing(const screen *out, const char *path, const char *source);

#endif
