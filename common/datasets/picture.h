/* Colours a grid of escape times. */
#ifndef RUNGS_DATASETS_PICTURE_H
#define RUNGS_DATASETS_PICTURE_H

#include <stdio.h>

#include "datasets/array.h"

/* A file_writer that saves a RUNGS_LEVELS answer as a PNG. */
bool write_levels_png(FILE *out, const void *contents, failure *why);

#endif
