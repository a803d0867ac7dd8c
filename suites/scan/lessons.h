/* The scans that other problems' lessons are built on. */
#ifndef RUNGS_SUITES_SCAN_LESSONS_H
#define RUNGS_SUITES_SCAN_LESSONS_H

#include "lessons/lesson.h"

scan_tracer trace_serial_scan, trace_naive_scan, trace_tree_scan, trace_shared_scan,
    trace_padded_scan;
lesson_player play_look_back, play_warp_scan;

/* Reads --op and --exclusive. */
bool choose_operator(trace *run, exercise *asked, failure *why);

/* Reads --lanes, the size of a warp. The values must fit one block, of at most that many warps. */
bool read_lanes(const exercise *asked, int *lanes, failure *why);
/* Begins a trace with the values, under the names of their warps. */
cell_row *add_lanes(trace *run, const exercise *asked, int lanes);
/* A cell under each warp, copied from its first lane or its last. */
cell_row *add_warp_totals(trace *run, cell_row *from, int lanes, bool from_last_lane);

#endif
