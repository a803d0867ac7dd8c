/* The reference for BDI's lines. It follows docs/library/bdi-format.md a byte at a time. */
#ifndef RUNGS_SUITES_BDI_REFERENCE_H
#define RUNGS_SUITES_BDI_REFERENCE_H

#include "suites/lines/reference.h"

extern const line_codec BDI_REFERENCE;

#endif
