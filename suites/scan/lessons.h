/* The scans that other problems' lessons are built on. */
#ifndef RUNGS_SUITES_SCAN_LESSONS_H
#define RUNGS_SUITES_SCAN_LESSONS_H

#include "lessons/lesson.h"

scan_tracer trace_serial_scan, trace_naive_scan, trace_tree_scan, trace_shared_scan,
    trace_padded_scan;
lesson_player play_look_back;

#endif
