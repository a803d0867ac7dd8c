/* Every line codec has the arguments that BDI has. For FPC and C-Pack, `line` is always 64. */
#ifndef RUNGS_CORE_LINE_ARGUMENTS_H
#define RUNGS_CORE_LINE_ARGUMENTS_H

#include "rungs_plugin.h"

typedef rungs_bdi_encode_args line_encode_args;
typedef rungs_bdi_decode_args line_decode_args;

#endif
