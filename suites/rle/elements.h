/* For the rungs that are compiled for each width. The arguments' pointers are declared as bytes,
 * and lead to elements of the case's type. */
#ifndef RUNGS_SUITES_RLE_ELEMENTS_H
#define RUNGS_SUITES_RLE_ELEMENTS_H

#include "core/element.h"
#include "rungs.h"
#include "rungs_cuda.h"
#include "rungs_plugin.h"

RUNGS_INLINE const elem *elements_in(const uint8_t *bytes) {
    return (const elem *)(const void *)bytes;
}

RUNGS_INLINE elem *elements_out(uint8_t *bytes) {
    return (elem *)(void *)bytes;
}

#endif
