/* Offsets for the tests of the segmented functions, on either side. */
#ifndef RUNGS_TESTS_RANDOM_OFFSETS_H
#define RUNGS_TESTS_RANDOM_OFFSETS_H

#include "core/portable.h"

typedef uint64_t random_source(void);

/* Writes at most `most` + 1 offsets, and returns the number of segments. They come in crowds, each
 * with a longest length of its own up to 2^bits. In some crowds all are empty. */
static inline uint64_t random_offsets(uint64_t *offsets, uint64_t most, uint64_t n, unsigned bits,
                                      random_source *draw) {
    uint64_t count = 0;
    for (offsets[0] = 0; count < most && (offsets[count] < n || draw() % 2);) {
        uint64_t longest = (UINT64_C(1) << draw() % (bits + 2)) / 2;
        uint64_t crowd = (UINT64_C(1) << draw() % 17) / (longest + 1) + 1;
        for (; crowd > 0 && count < most; crowd--, count++)
            offsets[count + 1] = min_u64(n, offsets[count] + draw() % (longest + 1));
    }
    offsets[count] = n;
    return count;
}

enum { KINDS_OF_DAMAGE = 6 };

/* Makes the offsets of at least two segments unsound, even once they are cut to 32 bits. */
static inline void damage_offsets(uint64_t *offsets, uint64_t count, uint64_t n, int kind,
                                  random_source *draw) {
    uint64_t inner = 1 + draw() % (count - 1);
    if (kind == 0)
        offsets[0] = 1;
    else if (kind == 1)
        offsets[count] = n + 1;
    else if (kind == 2)
        offsets[inner] = offsets[inner + 1] + 1;
    else if (kind == 3)
        offsets[inner] = UINT64_MAX - draw() % 100;
    for (uint64_t s = 1; kind > 3 && s < count; s++)
        offsets[s] = s == inner ? n + 1 : kind == 4 ? draw() % (n + 1) : draw();
}

#endif
