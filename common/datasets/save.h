/* Prints and saves the answers of `rungs apply`. */
#ifndef RUNGS_DATASETS_SAVE_H
#define RUNGS_DATASETS_SAVE_H

#include "datasets/array.h"

/* Comma-separated rows with no header, on standard output. */
bool print_answer(const answer *result, failure *why);

/* By extension: .npy, .csv or .txt, .png for RUNGS_LEVELS, else raw values in row order. Binary
 * forms hold all columns exactly in one type, or fail. A failed write leaves an earlier file as it
 * was. */
bool save_answer(const answer *result, const char *path, failure *why);

#endif
