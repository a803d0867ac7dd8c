/* librungs on the CPU: the tuned rungs as plain C functions. rungs_cuda.h has the GPU's.
 *
 * Pointers need only their type's alignment, and may be null where the length is zero. `threads`
 * is the most threads to use; 0 means every core that the process may run on. Every function is
 * safe to call from several threads at once. */
#ifndef RUNGS_H
#define RUNGS_H

#include <stddef.h>
#include <stdint.h>

#define RUNGS_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rungs_status {
    RUNGS_OK = 0,
    RUNGS_BAD_ARGUMENT = 1,
    RUNGS_SCRATCH_TOO_SMALL = 2,
    RUNGS_OUTPUT_TOO_SMALL = 3,
    RUNGS_DAMAGED_INPUT = 4,
    RUNGS_OUT_OF_MEMORY = 5,
    RUNGS_DEVICE_ERROR = 6
} rungs_status;

/* A short description of a status, never null. */
RUNGS_API const char *rungs_status_text(rungs_status status);

/* ---- Scan: out[i] combines in[0..i] (inclusive) or in[0..i) (exclusive). ----
 * `out` may be `in`. Integer sums wrap, so signed data uses the unsigned functions. A float sum
 * gives the same bits on every run, with any number of threads. Its terms are not added one by one,
 * so a scan of non-negative floats may fall in places by a rounding error: do not search it as if
 * sorted. A sum of negative zeros is -0, and the first result of an exclusive sum is +0. */

typedef enum rungs_scan_kind { RUNGS_INCLUSIVE = 0, RUNGS_EXCLUSIVE = 1 } rungs_scan_kind;

/* The map x -> a * x + b, modulo 2^32. Scanning composes maps, the earlier applied first. */
typedef struct rungs_affine {
    uint32_t a, b;
} rungs_affine;

RUNGS_API rungs_status rungs_scan_sum_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_sum_u64(const uint64_t *in, uint64_t *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_sum_f32(const float *in, float *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_sum_f64(const double *in, double *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_max_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_affine(const rungs_affine *in, rungs_affine *out, uint64_t n,
                                         rungs_scan_kind kind, int threads);

/* A minimum or a maximum is one of the inputs, bit for bit, and the same one on the CPU and the
 * GPU. A NaN wins over every number, and -0 is less than +0. Where there is no input, it is the
 * type's largest or smallest value, which for floats is an infinity. */
RUNGS_API rungs_status rungs_scan_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_min_f32(const float *in, float *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_min_f64(const double *in, double *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_max_f32(const float *in, float *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_max_f64(const double *in, double *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);

/* ---- Compaction: the non-zero elements in order, and their number. ----
 * `out` has room for n elements and does not overlap `in`; what follows the kept ones is
 * unspecified. Negative zero is dropped and NaN is kept. */

RUNGS_API rungs_status rungs_compact_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                         uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_compact_u64(const uint64_t *in, uint64_t *out, uint64_t n,
                                         uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_compact_f32(const float *in, float *out, uint64_t n, uint64_t *kept,
                                         int threads);
RUNGS_API rungs_status rungs_compact_f64(const double *in, double *out, uint64_t n, uint64_t *kept,
                                         int threads);

/* ---- Selection: the elements that pass a filter, in order, and their number. ----
 * A function's suffix gives only the elements' width, so floats and signed integers use them too.
 * `out` has room for n results and overlaps no input; what follows the kept ones is unspecified. */

typedef enum rungs_filter_kind {
    RUNGS_BY_BYTES = 0, /* mask[i] is not zero */
    RUNGS_BY_BITS = 1,  /* bit i % 8 of mask[i / 8] is set, as in Arrow */
    /* The element, read as that kind of number, is at least lo and below hi. The comparison is
     * exact, in any floating-point mode: -0 equals +0, and a NaN is in no range. */
    RUNGS_BY_UNSIGNED_RANGE = 2,
    RUNGS_BY_SIGNED_RANGE = 3,
    RUNGS_BY_FLOAT_RANGE = 4
} rungs_filter_kind;

/* For an unsigned, a signed and a float range. It need not fit the elements' type. */
typedef union rungs_bound {
    uint64_t u;
    int64_t i;
    double f;
} rungs_bound;

typedef struct rungs_filter {
    rungs_filter_kind by;
    const uint8_t *mask;
    rungs_bound lo, hi;
    int closed; /* if not 0, hi is in the range too */
} rungs_filter;

RUNGS_API rungs_status rungs_select_u8(const void *in, void *out, uint64_t n, rungs_filter filter,
                                       uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_u16(const void *in, void *out, uint64_t n, rungs_filter filter,
                                        uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_u32(const void *in, void *out, uint64_t n, rungs_filter filter,
                                        uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_u64(const void *in, void *out, uint64_t n, rungs_filter filter,
                                        uint64_t *kept, int threads);

/* The positions of those elements. With a mask, `in` is not read and may be null. */
RUNGS_API rungs_status rungs_select_indices_u8(const void *in, uint64_t *out, uint64_t n,
                                               rungs_filter filter, uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_indices_u16(const void *in, uint64_t *out, uint64_t n,
                                                rungs_filter filter, uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_indices_u32(const void *in, uint64_t *out, uint64_t n,
                                                rungs_filter filter, uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_indices_u64(const void *in, uint64_t *out, uint64_t n,
                                                rungs_filter filter, uint64_t *kept, int threads);

/* Writes the (n + 7) / 8 bytes of the mask by which RUNGS_BY_BITS keeps what a range would. That
 * filters other columns by this one. */
RUNGS_API rungs_status rungs_range_bitmap_u8(const void *in, uint8_t *bits, uint64_t n,
                                             rungs_filter filter, int threads);
RUNGS_API rungs_status rungs_range_bitmap_u16(const void *in, uint8_t *bits, uint64_t n,
                                              rungs_filter filter, int threads);
RUNGS_API rungs_status rungs_range_bitmap_u32(const void *in, uint8_t *bits, uint64_t n,
                                              rungs_filter filter, int threads);
RUNGS_API rungs_status rungs_range_bitmap_u64(const void *in, uint8_t *bits, uint64_t n,
                                              rungs_filter filter, int threads);

/* ---- Histogram: counts[channel * bins + bin] over `pixels` groups of interleaved samples. ----
 * A sample v in [lo, hi) falls in bin floor((v - lo) * bins / (hi - lo)); the rest are dropped.
 * The formula holds in exact arithmetic, in any floating-point mode. For integer samples, lo and hi
 * are whole numbers within +-2^46. */

#define RUNGS_MAX_BINS 65536

/* Added to `channels`, this makes the last bin take the samples that equal hi too, as in numpy. */
#define RUNGS_CLOSED_RANGE 0x100U

typedef struct rungs_bins {
    uint32_t bins;     /* 1 to RUNGS_MAX_BINS */
    uint32_t channels; /* 1 or 3, perhaps with RUNGS_CLOSED_RANGE */
    double lo, hi;
} rungs_bins;

/* The bytes of scratch that any histogram function needs for these bins and threads. */
RUNGS_API size_t rungs_histogram_scratch(rungs_bins bins, int threads);
RUNGS_API rungs_status rungs_histogram_u8(const uint8_t *samples, uint64_t pixels, rungs_bins bins,
                                          uint64_t *counts, void *scratch, size_t scratch_bytes,
                                          int threads);
RUNGS_API rungs_status rungs_histogram_u16(const uint16_t *samples, uint64_t pixels,
                                           rungs_bins bins, uint64_t *counts, void *scratch,
                                           size_t scratch_bytes, int threads);
RUNGS_API rungs_status rungs_histogram_i32(const int32_t *samples, uint64_t pixels, rungs_bins bins,
                                           uint64_t *counts, void *scratch, size_t scratch_bytes,
                                           int threads);
RUNGS_API rungs_status rungs_histogram_f32(const float *samples, uint64_t pixels, rungs_bins bins,
                                           uint64_t *counts, void *scratch, size_t scratch_bytes,
                                           int threads);
RUNGS_API rungs_status rungs_histogram_f64(const double *samples, uint64_t pixels, rungs_bins bins,
                                           uint64_t *counts, void *scratch, size_t scratch_bytes,
                                           int threads);

/* ---- Run-length coding. ---- */

/* A longer run becomes runs of this length, then the remainder. */
#define RUNGS_MAX_RUN UINT32_MAX

/* `values` and `lengths` have room for n runs; what follows the last run is unspecified. */
RUNGS_API rungs_status rungs_rle_encode(const uint8_t *in, uint64_t n, uint8_t *values,
                                        uint32_t *lengths, uint64_t *runs, int threads);

/* Sets *length to the sum of the lengths, of which any may be zero. If that is more than
 * `capacity`, returns RUNGS_OUTPUT_TOO_SMALL. Nothing past the capacity is ever written; what
 * lies between *length and the capacity is unspecified. */
RUNGS_API rungs_status rungs_rle_decode(const uint8_t *values, const uint32_t *lengths,
                                        uint64_t runs, uint8_t *out, uint64_t capacity,
                                        uint64_t *length, int threads);

/* The same for elements of each width, which `n`, `capacity` and the lengths count. Elements are
 * equal if their bits are. In any encoder, `lengths` may be null: that gives `unique`, the first
 * element of each run, however long. */
RUNGS_API rungs_status rungs_rle_encode_u8(const uint8_t *in, uint64_t n, uint8_t *values,
                                           uint32_t *lengths, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_rle_encode_u16(const uint16_t *in, uint64_t n, uint16_t *values,
                                            uint32_t *lengths, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_rle_encode_u32(const uint32_t *in, uint64_t n, uint32_t *values,
                                            uint32_t *lengths, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_rle_encode_u64(const uint64_t *in, uint64_t n, uint64_t *values,
                                            uint32_t *lengths, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_rle_decode_u8(const uint8_t *values, const uint32_t *lengths,
                                           uint64_t runs, uint8_t *out, uint64_t capacity,
                                           uint64_t *length, int threads);
RUNGS_API rungs_status rungs_rle_decode_u16(const uint16_t *values, const uint32_t *lengths,
                                            uint64_t runs, uint16_t *out, uint64_t capacity,
                                            uint64_t *length, int threads);
RUNGS_API rungs_status rungs_rle_decode_u32(const uint32_t *values, const uint32_t *lengths,
                                            uint64_t runs, uint32_t *out, uint64_t capacity,
                                            uint64_t *length, int threads);
RUNGS_API rungs_status rungs_rle_decode_u64(const uint64_t *values, const uint32_t *lengths,
                                            uint64_t runs, uint64_t *out, uint64_t capacity,
                                            uint64_t *length, int threads);

/* ---- Reduction: *out combines in[0..n) in order, or is the identity if n is 0 (+0 for floats).
 * ---- A float sum gives the same bits on every run, with any number of threads. */

RUNGS_API rungs_status rungs_reduce_sum_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                            int threads);
RUNGS_API rungs_status rungs_reduce_sum_u64(const uint64_t *in, uint64_t *out, uint64_t n,
                                            int threads);
RUNGS_API rungs_status rungs_reduce_sum_f32(const float *in, float *out, uint64_t n, int threads);
RUNGS_API rungs_status rungs_reduce_sum_f64(const double *in, double *out, uint64_t n, int threads);
RUNGS_API rungs_status rungs_reduce_max_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                            int threads);
RUNGS_API rungs_status rungs_reduce_affine(const rungs_affine *in, rungs_affine *out, uint64_t n,
                                           int threads);
RUNGS_API rungs_status rungs_reduce_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                            int threads);
RUNGS_API rungs_status rungs_reduce_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                            int threads);
RUNGS_API rungs_status rungs_reduce_min_f32(const float *in, float *out, uint64_t n, int threads);
RUNGS_API rungs_status rungs_reduce_min_f64(const double *in, double *out, uint64_t n, int threads);
RUNGS_API rungs_status rungs_reduce_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                            int threads);
RUNGS_API rungs_status rungs_reduce_max_f32(const float *in, float *out, uint64_t n, int threads);
RUNGS_API rungs_status rungs_reduce_max_f64(const double *in, double *out, uint64_t n, int threads);

/* sums[t] is the wrapping sum of the values whose tag is t, for t below `bins`, which is from 1 to
 * RUNGS_MAX_BINS. Pairs with other tags are dropped. */
RUNGS_API size_t rungs_reduce_by_tag_scratch(uint32_t bins, int threads);
RUNGS_API rungs_status rungs_reduce_by_tag(const uint16_t *tags, const uint32_t *values, uint64_t n,
                                           uint32_t bins, uint64_t *sums, void *scratch,
                                           size_t scratch_bytes, int threads);

/* ---- Reduction by key: for each run of equal keys, its key and its values combined in order. ----
 * Both outputs have room for n runs and overlap nothing else; what follows the last run is
 * unspecified. A float sum gives the same bits on every run, with any number of threads. */

typedef struct rungs_keys {
    const void *in; /* one for each value */
    void *out;      /* one for each run */
    size_t size;    /* of a key: 4 or 8 bytes */
} rungs_keys;

RUNGS_API rungs_status rungs_reduce_by_key_sum_u32(rungs_keys keys, const uint32_t *in,
                                                   uint32_t *out, uint64_t n, uint64_t *runs,
                                                   int threads);
RUNGS_API rungs_status rungs_reduce_by_key_sum_u64(rungs_keys keys, const uint64_t *in,
                                                   uint64_t *out, uint64_t n, uint64_t *runs,
                                                   int threads);
RUNGS_API rungs_status rungs_reduce_by_key_sum_f32(rungs_keys keys, const float *in, float *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_sum_f64(rungs_keys keys, const double *in, double *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_min_u32(rungs_keys keys, const uint32_t *in,
                                                   uint32_t *out, uint64_t n, uint64_t *runs,
                                                   int threads);
RUNGS_API rungs_status rungs_reduce_by_key_min_i32(rungs_keys keys, const int32_t *in, int32_t *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_min_f32(rungs_keys keys, const float *in, float *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_min_f64(rungs_keys keys, const double *in, double *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_max_u32(rungs_keys keys, const uint32_t *in,
                                                   uint32_t *out, uint64_t n, uint64_t *runs,
                                                   int threads);
RUNGS_API rungs_status rungs_reduce_by_key_max_i32(rungs_keys keys, const int32_t *in, int32_t *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_max_f32(rungs_keys keys, const float *in, float *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_max_f64(rungs_keys keys, const double *in, double *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_affine(rungs_keys keys, const rungs_affine *in,
                                                  rungs_affine *out, uint64_t n, uint64_t *runs,
                                                  int threads);

/* ---- Segments: a reduction or a scan of each of many stretches of one array. ----
 * Segment s is the elements from offsets[s] up to offsets[s + 1], like a row of a CSR matrix. It
 * may be empty. The offsets start at 0, never fall, and end at n. With any others a function
 * returns RUNGS_DAMAGED_INPUT and its output is unspecified, but nothing outside the arrays is
 * touched. A float sum gives the same bits on every run, with any number of threads. */

typedef struct rungs_segments {
    const void *offsets; /* count + 1 of them */
    uint64_t count;
    uint32_t size; /* of an offset: 4 for uint32_t, or 8 for uint64_t */
} rungs_segments;

/* out[s] combines segment s, or is the identity (+0 for a float sum) if that is empty. */
RUNGS_API rungs_status rungs_segmented_reduce_sum_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_sum_u64(const uint64_t *in, uint64_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_sum_f32(const float *in, float *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_sum_f64(const double *in, double *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_min_f32(const float *in, float *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_min_f64(const double *in, double *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_max_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_max_f32(const float *in, float *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_max_f64(const double *in, double *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_affine(const rungs_affine *in, rungs_affine *out,
                                                     uint64_t n, rungs_segments segments,
                                                     int threads);

/* A scan that starts afresh with each segment. `out` has n elements, and may be `in`. */
RUNGS_API rungs_status rungs_segmented_scan_sum_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_sum_u64(const uint64_t *in, uint64_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_sum_f32(const float *in, float *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_sum_f64(const double *in, double *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_min_f32(const float *in, float *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_min_f64(const double *in, double *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_max_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_max_f32(const float *in, float *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_max_f64(const double *in, double *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_affine(const rungs_affine *in, rungs_affine *out,
                                                   uint64_t n, rungs_segments segments,
                                                   rungs_scan_kind kind, int threads);

/* ---- Sort: the keys in ascending order, and equal ones in the order that they had. ----
 * Floats go by IEEE 754's total order, except that -0 equals +0: NaNs with the sign bit set come
 * first, and the others last. Every key keeps its bits. The inputs are left unchanged, and neither
 * the outputs nor the scratch may overlap another array. */

/* The bytes of scratch for n keys of 4 or 8 bytes, with values of 4 bytes, or 0 for keys alone. It
 * is at most a tenth more than one copy of the data. */
RUNGS_API size_t rungs_sort_scratch(uint64_t n, size_t key_bytes, size_t value_bytes);

RUNGS_API rungs_status rungs_sort_u32(const uint32_t *keys, uint32_t *sorted, uint64_t n,
                                      void *scratch, size_t scratch_bytes, int threads);
RUNGS_API rungs_status rungs_sort_i32(const int32_t *keys, int32_t *sorted, uint64_t n,
                                      void *scratch, size_t scratch_bytes, int threads);
RUNGS_API rungs_status rungs_sort_f32(const float *keys, float *sorted, uint64_t n, void *scratch,
                                      size_t scratch_bytes, int threads);
RUNGS_API rungs_status rungs_sort_u64(const uint64_t *keys, uint64_t *sorted, uint64_t n,
                                      void *scratch, size_t scratch_bytes, int threads);
RUNGS_API rungs_status rungs_sort_i64(const int64_t *keys, int64_t *sorted, uint64_t n,
                                      void *scratch, size_t scratch_bytes, int threads);
RUNGS_API rungs_status rungs_sort_f64(const double *keys, double *sorted, uint64_t n, void *scratch,
                                      size_t scratch_bytes, int threads);

/* Each value goes where its key does. */
RUNGS_API rungs_status rungs_sort_pairs_u32(const uint32_t *keys, uint32_t *sorted,
                                            const uint32_t *values, uint32_t *sorted_values,
                                            uint64_t n, void *scratch, size_t scratch_bytes,
                                            int threads);
RUNGS_API rungs_status rungs_sort_pairs_i32(const int32_t *keys, int32_t *sorted,
                                            const uint32_t *values, uint32_t *sorted_values,
                                            uint64_t n, void *scratch, size_t scratch_bytes,
                                            int threads);
RUNGS_API rungs_status rungs_sort_pairs_f32(const float *keys, float *sorted,
                                            const uint32_t *values, uint32_t *sorted_values,
                                            uint64_t n, void *scratch, size_t scratch_bytes,
                                            int threads);
RUNGS_API rungs_status rungs_sort_pairs_u64(const uint64_t *keys, uint64_t *sorted,
                                            const uint32_t *values, uint32_t *sorted_values,
                                            uint64_t n, void *scratch, size_t scratch_bytes,
                                            int threads);
RUNGS_API rungs_status rungs_sort_pairs_i64(const int64_t *keys, int64_t *sorted,
                                            const uint32_t *values, uint32_t *sorted_values,
                                            uint64_t n, void *scratch, size_t scratch_bytes,
                                            int threads);
RUNGS_API rungs_status rungs_sort_pairs_f64(const double *keys, double *sorted,
                                            const uint32_t *values, uint32_t *sorted_values,
                                            uint64_t n, void *scratch, size_t scratch_bytes,
                                            int threads);

/* ---- Base-delta-immediate compression of n bytes, in cache lines of 32 or 64. ----
 * A stream is an array of 32-bit words, the same from the CPU and the GPU:
 * docs/library/bdi-format.md. */

/* The most words that a stream can take, or 0 if n or line is not allowed. */
RUNGS_API uint64_t rungs_bdi_bound(uint64_t n, uint32_t line);

/* `stream` has room for rungs_bdi_bound(n, line) words, of which *words are used. */
RUNGS_API rungs_status rungs_bdi_encode(const uint8_t *in, uint64_t n, uint32_t line,
                                        uint32_t *stream, uint64_t *words, int threads);

/* Reads n and line from the header of a stream in host memory, or returns RUNGS_DAMAGED_INPUT. */
RUNGS_API rungs_status rungs_bdi_describe(const uint32_t *stream, uint64_t words, uint64_t *n,
                                          uint32_t *line);

/* Returns RUNGS_DAMAGED_INPUT, and leaves the n bytes of `out` unspecified, unless this is a sound
 * stream of that n and line. Nothing outside the stream is ever read. */
RUNGS_API rungs_status rungs_bdi_decode(const uint32_t *stream, uint64_t words, uint8_t *out,
                                        uint64_t n, uint32_t line, int threads);

/* The wrapping sum of the 32-bit words that a stream stands for, with the same checks. */
RUNGS_API rungs_status rungs_bdi_sum(const uint32_t *stream, uint64_t words, uint32_t *sum,
                                     uint64_t n, uint32_t line, int threads);

/* ---- FPC and C-Pack compression of n bytes, in cache lines of 64. ----
 * Each function is as BDI's of the same name, with no `line`: docs/ladders/word-codecs.md. */

RUNGS_API uint64_t rungs_fpc_bound(uint64_t n);
RUNGS_API rungs_status rungs_fpc_encode(const uint8_t *in, uint64_t n, uint32_t *stream,
                                        uint64_t *words, int threads);
RUNGS_API rungs_status rungs_fpc_describe(const uint32_t *stream, uint64_t words, uint64_t *n);
RUNGS_API rungs_status rungs_fpc_decode(const uint32_t *stream, uint64_t words, uint8_t *out,
                                        uint64_t n, int threads);

RUNGS_API uint64_t rungs_cpack_bound(uint64_t n);
RUNGS_API rungs_status rungs_cpack_encode(const uint8_t *in, uint64_t n, uint32_t *stream,
                                          uint64_t *words, int threads);
RUNGS_API rungs_status rungs_cpack_describe(const uint32_t *stream, uint64_t words, uint64_t *n);
RUNGS_API rungs_status rungs_cpack_decode(const uint32_t *stream, uint64_t words, uint8_t *out,
                                          uint64_t n, int threads);

#ifdef __cplusplus
}
#endif
#endif
