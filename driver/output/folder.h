/* The files of a folder besides its table: what is run, where, and with which ladders. */
#ifndef RUNGS_OUTPUT_FOLDER_H
#define RUNGS_OUTPUT_FOLDER_H

#include "driver/output/journal_state.h"

size_t rows_of_piece(const journal *self, size_t piece);

/* Adds all the lines of machine.txt. */
void describe_folder(text *out, const journal *self);
/* Adds ladder.csv, so that a build which lacks some of the rungs can still replay them. */
void describe_ladders(text *out, const plan *made);

/* Writes those files, arguments.csv and the header, into a record that is still empty. */
bool begin_folder(journal *self, failure *why);

/* Adds a value to a line of the saved machine.txt, unless it is there. */
bool extend_fact(const journal *self, const char *key, const char *value, failure *why);
/* Adds the host, the card and the job that go on with the work. */
bool note_resumption(const journal *self, failure *why);

#endif
