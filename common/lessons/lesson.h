/* The rungs that can be explained. These stand apart from the rungs themselves, so that a build
 * without CUDA has them all. */
#ifndef RUNGS_EXPLAIN_LESSON_H
#define RUNGS_EXPLAIN_LESSON_H

#include <stdio.h>

#include "driver/cli/command.h"
#include "lessons/trace.h"

/* What the user asked for. */
typedef struct exercise {
    const arguments *given;
    int64_t values[MOST_VALUES];
    int count;
    bool exclusive;
    int banks;
} exercise;

/* Continues a trace with the scan of a row, and returns the row that holds it. */
typedef cell_row *scan_tracer(trace *run, const exercise *asked, cell_row *in);

typedef struct lesson {
    const char *problem, *rung;
    const char *options; /* those that it reads, beyond the ones that all do */
    bool (*play)(trace *run, const exercise *asked, const struct lesson *self, failure *why);
    scan_tracer *scan; /* the scan that it is, or that it uses */
} lesson;

/* Reads a LIST of at most MOST_VALUES whole numbers, in decimal or 0x hexadecimal. With `most` at
 * UINT64_MAX, those past INT64_MAX wrap. */
bool read_numbers(const char *option_name, const char *list, int64_t least, uint64_t most,
                  int64_t *values, int *count, failure *why);
/* Reads an option that is a whole number, if it was given. */
bool read_setting(const exercise *asked, const char *name, int least, int most, int *value,
                  failure *why);

scan_tracer trace_serial_scan, trace_naive_scan, trace_tree_scan, trace_shared_scan,
    trace_padded_scan;

typedef bool lesson_player(trace *run, const exercise *asked, const lesson *self, failure *why);
lesson_player play_scan, play_look_back, play_compact, play_serial_compact, play_rle_encode,
    play_decode_by_run, play_decode_by_search, play_decode_in_tiles, play_shared_counters,
    play_private_tables, play_bdi_line;

#endif
