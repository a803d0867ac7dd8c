#include <inttypes.h>
#include <stdio.h>

#include <rungs.h>

int main(void) {
    const uint32_t counts[] = {3, 1, 7, 0, 4};
    uint32_t offsets[5];
    rungs_status status = rungs_scan_sum_u32(counts, offsets, 5, RUNGS_EXCLUSIVE, 0);
    if (status != RUNGS_OK) {
        fprintf(stderr, "scan: %s\n", rungs_status_text(status));
        return 1;
    }
    for (int i = 0; i < 5; i++)
        printf("%" PRIu32 "\n", offsets[i]); /* 0 3 4 11 11 */
    return 0;
}
