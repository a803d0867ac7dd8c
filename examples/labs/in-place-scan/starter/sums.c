#include <stddef.h>
#include <stdint.h>

/* Replace each value by the sum of it and all those before it. Sums wrap around. */
void prefix_sums(uint32_t *values, size_t count) {
    (void)values, (void)count;
}
