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

/* ---- Run-length coding of bytes. ---- */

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

/* sums[t] is the wrapping sum of the values whose tag is t, for t below `bins`, which is from 1 to
 * RUNGS_MAX_BINS. Pairs with other tags are dropped. */
RUNGS_API size_t rungs_reduce_by_tag_scratch(uint32_t bins, int threads);
RUNGS_API rungs_status rungs_reduce_by_tag(const uint16_t *tags, const uint32_t *values, uint64_t n,
                                           uint32_t bins, uint64_t *sums, void *scratch,
                                           size_t scratch_bytes, int threads);

/* ---- Base-delta-immediate compression of n bytes, in cache lines of 32 or 64. ----
 * A stream is an array of 32-bit words, the same from the CPU and the GPU: docs/bdi-format.md. */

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

#ifdef __cplusplus
}
#endif
#endif
