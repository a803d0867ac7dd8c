/* What run, check and grade have in common: a shard's share of the work, its rows saved as they
 * come, going on after an interruption, and the exit status that the rows come to. */
#ifndef RUNGS_OUTPUT_JOURNAL_H
#define RUNGS_OUTPUT_JOURNAL_H

#include "driver/output/journal_state.h"

/* Probes the machine, and leaves in the plan only the cases of this shard. */
bool take_share_of_plan(journal *self, plan *whole, const sweep *settings, failure *why);
/* The same for files. The fingerprint is the caller's to set. */
bool take_share_of_files(journal *self, const strings *whole, failure *why);

/* Begins the folder, or finds how far its run had got. A dry run changes nothing. */
bool journal_open(journal *self, failure *why);

/* The CSV records of one piece. */
bool journal_add(journal *self, const text *records, failure *why);

/* Takes the status of the work just done, and returns that of all the rows. Says why the times are
 * doubtful, if they are. */
int journal_verdict(journal *self, int status);

void journal_free(journal *self);

#endif
