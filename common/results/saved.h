/* A saved run in memory: its facts, and its rows by what they measured. */
#ifndef RUNGS_RESULTS_SAVED_H
#define RUNGS_RESULTS_SAVED_H

#include <stdint.h>

#include "support/failure.h"
#include "support/text.h"

/* The columns that say what a row measured. A run's parameters follow these, and then its knobs. */
enum { FIELD_PROBLEM, FIELD_RUNG, FIELD_DATA, FIELD_N, FIELD_CACHE, FIELD_SCOPE, FIXED_FIELDS };
enum { MOST_FIELDS = 64 };

typedef uint64_t field_set;
#define FIELD_BIT(field) ((field_set)1 << (field))

/* In the note of a row that is too fast to believe. */
#define FAR_ABOVE_CEILING "suspect: far above the ceiling"

typedef enum saved_role { SAVED_RUNG, SAVED_BASELINE, SAVED_CEILING } saved_role;

typedef struct saved_row {
    const char **field; /* empty where one does not apply; a number has one spelling */
    const char *status, *detail, *note, *throttle, *seed;
    saved_role role;
    bool ok; /* if so, the times are positive and in order */
    bool on_gpu, counts_operations;
    bool rates_elements; /* its throughput is to be shown in elements, and not in its work */
    uint64_t n;
    double work; /* bytes, or operations */
    double median_s, min_s, q1_s, q3_s;
    double sample_count; /* 0 if not recorded */
    size_t repeats;      /* the runs that are pooled in it */
    double scatter;      /* the standard deviation of the logarithms of their medians */
    double of_ceiling;   /* 0 where no ceiling was measured */
    /* The fastest baseline of the same case and side, at its best setting. Null where the problem
     * lacks a library. */
    const struct saved_row *rival;
    struct counters *counted; /* null unless counters.csv has this row */
    size_t record;            /* its place in the table that it was read from */
} saved_row;

typedef struct saved_run {
    char *folder;
    strings keys, values; /* machine.txt */
    strings field_names;
    size_t first_knob;
    field_set case_fields, knob_fields;
    saved_row *rows;
    size_t row_count;
    strings warnings; /* of rows that had to be left out, or are not there */
    void *pool;       /* the rows' strings, each kept once */
} saved_run;

void saved_run_free(saved_run *run);

/* A value from machine.txt, or "". */
const char *machine_fact(const saved_run *run, const char *key);

/* The model of the card or of the processor, or "" if the run names none. */
const char *hardware_name(const saved_run *run, bool gpu);

#endif
