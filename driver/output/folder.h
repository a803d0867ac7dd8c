/* Starts a run's results folder, or finds where an interrupted run stopped. */
#ifndef RUNGS_OUTPUT_FOLDER_H
#define RUNGS_OUTPUT_FOLDER_H

#include "driver/plan/plan.h"
#include "results/record.h"

/* Whether --resume came with nothing that chooses work, so that the folder must supply it. */
bool only_resumes(const arguments *given);
/* The words of the run in the folder, as they were typed. */
bool read_saved_words(const char *folder, strings *words, failure *why);

/* Writes machine.txt, arguments.csv and the header into a record that is still empty. */
bool begin_run(record *saved, const arguments *given, const plan *made, const text *machine,
               failure *why);

typedef struct resume_point {
    size_t cases_done;
    size_t whole_bytes; /* of results.csv; what follows is a half-saved case */
    bool had_failures;
} resume_point;

/* Whether the folder holds at least the header of a results.csv. */
bool run_has_begun(const char *folder);

/* Makes sure that the folder's run is this plan's on this machine. Changes nothing. */
bool find_resume_point(const char *folder, const plan *made, const text *machine,
                       resume_point *point, failure *why);

#endif
