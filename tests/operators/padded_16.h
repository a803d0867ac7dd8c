/* Sixteen bytes, four of them padding, and not commutative: a polynomial hash and its length. */
#include "rungs_operator.h"

typedef struct {
    uint64_t hash;
    uint32_t length;
} elem;

#define RUNGS_FIELDS(F) F(hash) F(length)

RUNGS_ANYWHERE elem identity(void) {
    elem empty = {0, 0};
    return empty;
}

RUNGS_ANYWHERE elem combine(elem earlier, elem later) {
    uint32_t turn = later.length % 64;
    elem both = {(earlier.hash << turn | earlier.hash >> (64 - turn) % 64) ^ later.hash,
                 earlier.length + later.length};
    return both;
}
