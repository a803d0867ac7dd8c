#include "cpu/histogram/tables.h"

#include "cpu/runtime/tuning.h"

table_shape table_shape_for(rungs_bins bins, size_t sample_bytes) {
    if (sample_bytes == 1)
        return (table_shape){BYTE_WAYS, BYTE_STRIDE};
    table_shape shape = {bins.channels, bins.bins + 1};
    while (shape.ways < 8 && 2 * sizeof(uint32_t) * shape.ways * bins.bins <= HISTOGRAM_TABLE_BYTES)
        shape.ways *= 2;
    return shape;
}

size_t rungs_histogram_scratch(rungs_bins bins, int threads) {
    if (bins.bins > RUNGS_MAX_BINS || (bins.channels != 1 && bins.channels != 3))
        return 0;
    size_t spacing =
        max_u64(table_spacing(table_shape_for(bins, 1)), table_spacing(table_shape_for(bins, 2)));
    return (size_t)pool_threads(threads) * spacing * sizeof(uint32_t) + CACHE_LINE;
}
