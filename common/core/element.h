/* The element type that this source file is being compiled for, as `elem`. The build compiles a
 * file once for each variant that its CMake line names, and sets RUNGS_VARIANT to that name. */
#ifndef RUNGS_CORE_ELEMENT_H
#define RUNGS_CORE_ELEMENT_H

#include "core/portable.h"
#include "rungs.h"

#ifdef RUNGS_USER_OPERATOR
#include "rungs_operator.h"
#endif
#include RUNGS_VARIANT_HEADER

/* TYPED(rungs_scan) is rungs_scan_sum_u32, and so on. */
#define TYPED(name) TYPED_EXPAND(name, RUNGS_SUFFIX)
#define TYPED_EXPAND(name, suffix) TYPED_JOIN(name, suffix)
#define TYPED_JOIN(name, suffix) name##_##suffix

#endif
