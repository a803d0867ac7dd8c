/* A run's samples in Google Benchmark's schema, for its compare.py. */
#ifndef RUNGS_RESULTS_BENCHMARK_JSON_H
#define RUNGS_RESULTS_BENCHMARK_JSON_H

#include "support/failure.h"

/* Makes FOLDER/benchmark.json from results.csv and machine.txt, so a resumed run's is whole. Rows
 * that are not ok are left out, because compare.py would show them as infinitely fast. */
bool write_benchmark_json(const char *folder, failure *why);

#endif
