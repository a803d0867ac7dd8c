// Cooperative groups, for a barrier across the grid.
#pragma once

// Without this the header takes in much of libcu++, which doubles a kernel's time to compile.
#ifndef _CG_LIMIT_INCLUDED_DEPENDENCIES
#define _CG_LIMIT_INCLUDED_DEPENDENCIES
#endif
#include <cooperative_groups.h>
