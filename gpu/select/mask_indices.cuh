// The positions that a mask keeps, which do not depend on the elements' width.
#pragma once

#include "core/portable.h"
#include "rungs_cuda.h"

OFFERED rungs_status select_indices_by_mask(uint64_t *out, uint64_t n, rungs_filter filter,
                                            uint64_t *kept, void *scratch, rungs_stream stream);
