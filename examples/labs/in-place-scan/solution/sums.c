#include <stddef.h>
#include <stdint.h>

void prefix_sums(uint32_t *values, size_t count) {
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++)
        values[i] = total += values[i];
}
