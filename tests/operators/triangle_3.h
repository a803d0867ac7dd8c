/* Three bytes, not commutative: triangular matrices with ones on the diagonal. No product forgets a
 * factor. */
#include "rungs_operator.h"

typedef struct {
    uint8_t x, y, corner;
} elem;

#define RUNGS_FIELDS(F) F(x) F(y) F(corner)

RUNGS_ANYWHERE elem identity(void) {
    elem unit = {0, 0, 0};
    return unit;
}

RUNGS_ANYWHERE elem combine(elem earlier, elem later) {
    elem product = earlier;
    product.x += later.x;
    product.y += later.y;
    product.corner += later.corner + earlier.x * later.y;
    return product;
}
