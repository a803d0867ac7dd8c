#include "cpu/histogram/tables.h"

#include "suites/histogram/binning.h"

table_shape table_shape_for(rungs_bins bins, size_t sample_bytes) {
    table_shape shape = {BYTE_WAYS, BYTE_WAYS, BYTE_STRIDE};
    if (sample_bytes > 1) {
        shape = (table_shape){channels_of(bins), channels_of(bins) == 1 ? 4 : 6, bins.bins + 1};
        while (shape.ways < 8 &&
               2 * sizeof(uint32_t) * shape.ways * bins.bins <= HISTOGRAM_TABLE_BYTES)
            shape.ways *= 2;
        shape.most_ways = (uint32_t)max_u64(shape.ways, shape.most_ways);
    }
    shape.edge_bytes = sample_bytes < 4 ? 0 : round_up(shape.stride * sizeof(double), CACHE_LINE);
    shape.spacing =
        kept_apart(shape.edge_bytes + sizeof(uint32_t) * shape.most_ways * shape.stride);
    return shape;
}

/* A sample is more work than a byte of a plain pass, and each thread's tables are cleared and
 * merged. */
int histogram_threads(rungs_bins bins, size_t sample_bytes, uint64_t pixels, int threads) {
    uint64_t least_samples = BYTES_PER_THREAD / (sample_bytes == 1 ? 4 : 16);
    return pool_threads_for(
        threads, pixels,
        max_u64(least_samples / channels_of(bins), sample_bytes == 1 ? 0 : bins.bins / 2));
}

size_t rungs_histogram_scratch(rungs_bins bins, int threads) {
    if (bins.bins > RUNGS_MAX_BINS || (channels_of(bins) != 1 && channels_of(bins) != 3))
        return 0;
    size_t spacing =
        max_u64(table_shape_for(bins, 1).spacing, table_shape_for(bins, sizeof(double)).spacing);
    return (size_t)pool_threads(threads) * spacing + CACHE_LINE;
}
