/* The values of a rung's knobs, as rungs_plugin.h declares them. */
#ifndef RUNGS_MODEL_KNOB_H
#define RUNGS_MODEL_KNOB_H

#include "rungs_plugin.h"
#include "support/numbers.h"

int knob_count(const rungs_rung *rung);
bool knob_is_well_formed(const rungs_knob *knob, failure *why);

/* Whether it takes any count of threads in a span, rather than a few listed values. */
bool knob_is_span(const rungs_knob *knob);

/* Adds the values that one item of a LIST stands for: a value, a doubling range, "cores",
 * "N*cores", or "all" (or "best") for every value. For a span, that is the powers of two up to
 * the usual value, and the number of cores. Returns false if the knob offers none of them. */
bool add_knob_values(const rungs_knob *knob, const char *item, int cores, counts *values);

short_text format_knob(const rungs_knob *knob, int value);

#endif
