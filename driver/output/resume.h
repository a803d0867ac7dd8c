/* Finds where an interrupted command stopped. */
#ifndef RUNGS_OUTPUT_RESUME_H
#define RUNGS_OUTPUT_RESUME_H

#include "driver/output/journal_state.h"

/* Whether the folder holds at least the header of its table. */
bool has_begun(const journal *self);

/* Makes sure that the folder holds this work, begun on such a machine, and counts what it has
 * saved. What follows `whole_bytes` of the table is a half-saved piece. Changes no file. */
bool find_resume_point(journal *self, size_t *whole_bytes, failure *why);

#endif
