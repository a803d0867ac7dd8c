/* librungs on the GPU: the tuned rungs as plain C functions. rungs.h defines the answers.
 *
 * A call uses the calling thread's current device, and never changes it. Every pointer is to memory
 * on that device, and needs only its type's alignment. A call queues its work on `stream` and
 * returns without waiting, so it can be captured in a CUDA graph. `scratch` is the caller's: it may
 * hold anything, and belongs to one call until that call's work has finished. Every function is
 * safe to call from several threads at once. */
#ifndef RUNGS_CUDA_H
#define RUNGS_CUDA_H

#include "rungs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The same type as cudaStream_t, so that this header needs none of CUDA's. Stream 0 is CUDA's
 * legacy default stream, even in a program built with --default-stream per-thread. Such a program
 * passes cudaStreamPerThread to mean its own. */
typedef struct CUstream_st *rungs_stream;

/* ---- Errors. A status tells only whether the work was queued; a fault while it runs shows when
 * the stream is waited for. An error that the caller's own CUDA calls left behind is not reported
 * and not cleared, unless it has ruined the context, which makes every later call fail. ---- */

/* The cudaError_t behind the calling thread's last RUNGS_DEVICE_ERROR, or 0 if it has had none. If
 * `text` is not null, it gets CUDA's description, which stays valid. */
RUNGS_API int rungs_cuda_last_error(const char **text);

/* RUNGS_OK for cudaSuccess. Any other cudaError_t gives RUNGS_DEVICE_ERROR, and becomes the calling
 * thread's last error. The functions of rungs_operator.h report through this. */
RUNGS_API rungs_status rungs_cuda_status_of(int cuda_error);

/* ---- Scan. `out` may be `in`. On one model of card, a float sum gives the same bits on every
 * run. Neighbouring prefixes are rounded apart, so a float scan of non-negative values may fall in
 * places: take its running maximum before searching it. ---- */

RUNGS_API size_t rungs_cuda_scan_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_scan_sum_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_sum_u64(const uint64_t *in, uint64_t *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_sum_f32(const float *in, float *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_sum_f64(const double *in, double *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_max_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_affine(const rungs_affine *in, rungs_affine *out, uint64_t n,
                                              rungs_scan_kind kind, void *scratch,
                                              size_t scratch_bytes, rungs_stream stream);

RUNGS_API rungs_status rungs_cuda_scan_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_min_f32(const float *in, float *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_min_f64(const double *in, double *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_max_f32(const float *in, float *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_max_f64(const double *in, double *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);

/* ---- Compaction. Only the kept elements of `out` are written. ---- */

RUNGS_API size_t rungs_cuda_compact_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_compact_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                              uint64_t *kept, void *scratch, size_t scratch_bytes,
                                              rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_compact_u64(const uint64_t *in, uint64_t *out, uint64_t n,
                                              uint64_t *kept, void *scratch, size_t scratch_bytes,
                                              rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_compact_f32(const float *in, float *out, uint64_t n,
                                              uint64_t *kept, void *scratch, size_t scratch_bytes,
                                              rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_compact_f64(const double *in, double *out, uint64_t n,
                                              uint64_t *kept, void *scratch, size_t scratch_bytes,
                                              rungs_stream stream);

/* ---- Selection. Only the kept results of `out` are written. ---- */

RUNGS_API size_t rungs_cuda_select_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_select_u8(const void *in, void *out, uint64_t n,
                                            rungs_filter filter, uint64_t *kept, void *scratch,
                                            size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_u16(const void *in, void *out, uint64_t n,
                                             rungs_filter filter, uint64_t *kept, void *scratch,
                                             size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_u32(const void *in, void *out, uint64_t n,
                                             rungs_filter filter, uint64_t *kept, void *scratch,
                                             size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_u64(const void *in, void *out, uint64_t n,
                                             rungs_filter filter, uint64_t *kept, void *scratch,
                                             size_t scratch_bytes, rungs_stream stream);

RUNGS_API rungs_status rungs_cuda_select_indices_u8(const void *in, uint64_t *out, uint64_t n,
                                                    rungs_filter filter, uint64_t *kept,
                                                    void *scratch, size_t scratch_bytes,
                                                    rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_indices_u16(const void *in, uint64_t *out, uint64_t n,
                                                     rungs_filter filter, uint64_t *kept,
                                                     void *scratch, size_t scratch_bytes,
                                                     rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_indices_u32(const void *in, uint64_t *out, uint64_t n,
                                                     rungs_filter filter, uint64_t *kept,
                                                     void *scratch, size_t scratch_bytes,
                                                     rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_indices_u64(const void *in, uint64_t *out, uint64_t n,
                                                     rungs_filter filter, uint64_t *kept,
                                                     void *scratch, size_t scratch_bytes,
                                                     rungs_stream stream);

RUNGS_API rungs_status rungs_cuda_range_bitmap_u8(const void *in, uint8_t *bits, uint64_t n,
                                                  rungs_filter filter, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_range_bitmap_u16(const void *in, uint8_t *bits, uint64_t n,
                                                   rungs_filter filter, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_range_bitmap_u32(const void *in, uint8_t *bits, uint64_t n,
                                                   rungs_filter filter, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_range_bitmap_u64(const void *in, uint8_t *bits, uint64_t n,
                                                   rungs_filter filter, rungs_stream stream);

/* ---- Histogram. It needs no scratch. ---- */

RUNGS_API rungs_status rungs_cuda_histogram_u8(const uint8_t *samples, uint64_t pixels,
                                               rungs_bins bins, uint64_t *counts,
                                               rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_histogram_u16(const uint16_t *samples, uint64_t pixels,
                                                rungs_bins bins, uint64_t *counts,
                                                rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_histogram_i32(const int32_t *samples, uint64_t pixels,
                                                rungs_bins bins, uint64_t *counts,
                                                rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_histogram_f32(const float *samples, uint64_t pixels,
                                                rungs_bins bins, uint64_t *counts,
                                                rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_histogram_f64(const double *samples, uint64_t pixels,
                                                rungs_bins bins, uint64_t *counts,
                                                rungs_stream stream);

/* ---- Run-length coding. ---- */

RUNGS_API size_t rungs_cuda_rle_encode_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_rle_encode(const uint8_t *in, uint64_t n, uint8_t *values,
                                             uint32_t *lengths, uint64_t *runs, void *scratch,
                                             size_t scratch_bytes, rungs_stream stream);

/* The device sets *status to RUNGS_OK, or to RUNGS_OUTPUT_TOO_SMALL with `out` untouched. */
RUNGS_API size_t rungs_cuda_rle_decode_scratch(uint64_t runs);
RUNGS_API rungs_status rungs_cuda_rle_decode(const uint8_t *values, const uint32_t *lengths,
                                             uint64_t runs, uint8_t *out, uint64_t capacity,
                                             uint64_t *length, uint32_t *status, void *scratch,
                                             size_t scratch_bytes, rungs_stream stream);

/* The same for elements of each width. The encoders all take rungs_cuda_rle_encode_scratch. */
RUNGS_API rungs_status rungs_cuda_rle_encode_u8(const uint8_t *in, uint64_t n, uint8_t *values,
                                                uint32_t *lengths, uint64_t *runs, void *scratch,
                                                size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_encode_u16(const uint16_t *in, uint64_t n, uint16_t *values,
                                                 uint32_t *lengths, uint64_t *runs, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_encode_u32(const uint32_t *in, uint64_t n, uint32_t *values,
                                                 uint32_t *lengths, uint64_t *runs, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_encode_u64(const uint64_t *in, uint64_t n, uint64_t *values,
                                                 uint32_t *lengths, uint64_t *runs, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);

RUNGS_API size_t rungs_cuda_rle_decode_scratch_u8(uint64_t runs);
RUNGS_API size_t rungs_cuda_rle_decode_scratch_u16(uint64_t runs);
RUNGS_API size_t rungs_cuda_rle_decode_scratch_u32(uint64_t runs);
RUNGS_API size_t rungs_cuda_rle_decode_scratch_u64(uint64_t runs);
RUNGS_API rungs_status rungs_cuda_rle_decode_u8(const uint8_t *values, const uint32_t *lengths,
                                                uint64_t runs, uint8_t *out, uint64_t capacity,
                                                uint64_t *length, uint32_t *status, void *scratch,
                                                size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_decode_u16(const uint16_t *values, const uint32_t *lengths,
                                                 uint64_t runs, uint16_t *out, uint64_t capacity,
                                                 uint64_t *length, uint32_t *status, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_decode_u32(const uint32_t *values, const uint32_t *lengths,
                                                 uint64_t runs, uint32_t *out, uint64_t capacity,
                                                 uint64_t *length, uint32_t *status, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_decode_u64(const uint64_t *values, const uint32_t *lengths,
                                                 uint64_t runs, uint64_t *out, uint64_t capacity,
                                                 uint64_t *length, uint32_t *status, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);

/* ---- Reduction: one element. Where n is zero it is the operator's identity, or +0. ---- */

RUNGS_API size_t rungs_cuda_reduce_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_reduce_sum_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_sum_u64(const uint64_t *in, uint64_t *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_sum_f32(const float *in, float *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_sum_f64(const double *in, double *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_max_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_affine(const rungs_affine *in, rungs_affine *out,
                                                uint64_t n, void *scratch, size_t scratch_bytes,
                                                rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_min_f32(const float *in, float *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_min_f64(const double *in, double *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_max_f32(const float *in, float *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_max_f64(const double *in, double *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);

/* The sum of the values with each tag below `bins`; other pairs are dropped. */
RUNGS_API rungs_status rungs_cuda_reduce_by_tag(const uint16_t *tags, const uint32_t *values,
                                                uint64_t n, uint32_t bins, uint64_t *sums,
                                                rungs_stream stream);

/* ---- Reduction by key. Only the runs' keys and results are written. On one model of card, a
 * float sum gives the same bits on every run. ---- */

RUNGS_API size_t rungs_cuda_reduce_by_key_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_sum_u32(rungs_keys keys, const uint32_t *in,
                                                        uint32_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_sum_u64(rungs_keys keys, const uint64_t *in,
                                                        uint64_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_sum_f32(rungs_keys keys, const float *in,
                                                        float *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_sum_f64(rungs_keys keys, const double *in,
                                                        double *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_min_u32(rungs_keys keys, const uint32_t *in,
                                                        uint32_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_min_i32(rungs_keys keys, const int32_t *in,
                                                        int32_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_min_f32(rungs_keys keys, const float *in,
                                                        float *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_min_f64(rungs_keys keys, const double *in,
                                                        double *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_max_u32(rungs_keys keys, const uint32_t *in,
                                                        uint32_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_max_i32(rungs_keys keys, const int32_t *in,
                                                        int32_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_max_f32(rungs_keys keys, const float *in,
                                                        float *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_max_f64(rungs_keys keys, const double *in,
                                                        double *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_affine(rungs_keys keys, const rungs_affine *in,
                                                       rungs_affine *out, uint64_t n,
                                                       uint64_t *runs, void *scratch,
                                                       size_t scratch_bytes, rungs_stream stream);

/* ---- Segments. The device sets *status to RUNGS_OK, or to RUNGS_DAMAGED_INPUT if the offsets are
 * not sound. On one model of card, a float sum gives the same bits on every run. ---- */

RUNGS_API size_t rungs_cuda_segmented_reduce_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_sum_u32(const uint32_t *in, uint32_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_sum_u64(const uint64_t *in, uint64_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_sum_f32(const float *in, float *out, uint64_t n,
                                                           rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_sum_f64(const double *in, double *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_min_u32(const uint32_t *in, uint32_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_min_i32(const int32_t *in, int32_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_min_f32(const float *in, float *out, uint64_t n,
                                                           rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_min_f64(const double *in, double *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_max_u32(const uint32_t *in, uint32_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_max_i32(const int32_t *in, int32_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_max_f32(const float *in, float *out, uint64_t n,
                                                           rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_max_f64(const double *in, double *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_affine(const rungs_affine *in, rungs_affine *out,
                                                          uint64_t n, rungs_segments segments,
                                                          uint32_t *status, void *scratch,
                                                          size_t scratch_bytes,
                                                          rungs_stream stream);

/* `out` may be `in`. The scratch depends on the bytes in one element. */
RUNGS_API size_t rungs_cuda_segmented_scan_scratch(uint64_t n, size_t element_size);
RUNGS_API rungs_status rungs_cuda_segmented_scan_sum_u32(const uint32_t *in, uint32_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_sum_u64(const uint64_t *in, uint64_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_sum_f32(const float *in, float *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_sum_f64(const double *in, double *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_min_u32(const uint32_t *in, uint32_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_min_i32(const int32_t *in, int32_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_min_f32(const float *in, float *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_min_f64(const double *in, double *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_max_u32(const uint32_t *in, uint32_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_max_i32(const int32_t *in, int32_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_max_f32(const float *in, float *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_max_f64(const double *in, double *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_affine(const rungs_affine *in, rungs_affine *out,
                                                        uint64_t n, rungs_segments segments,
                                                        rungs_scan_kind kind, uint32_t *status,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);

/* ---- Sort. The inputs are left unchanged. An output or scratch that overlaps another array is
 * refused. ---- */

/* The bytes of scratch for n keys of 4 or 8 bytes, with values of 4 bytes, or 0 for keys alone. It
 * is at most one copy of the data and a tenth, and 0 for up to 32 KB of keys. */
RUNGS_API size_t rungs_cuda_sort_scratch(uint64_t n, size_t key_bytes, size_t value_bytes);

RUNGS_API rungs_status rungs_cuda_sort_u32(const uint32_t *keys, uint32_t *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_i32(const int32_t *keys, int32_t *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_f32(const float *keys, float *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_u64(const uint64_t *keys, uint64_t *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_i64(const int64_t *keys, int64_t *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_f64(const double *keys, double *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);

RUNGS_API rungs_status rungs_cuda_sort_pairs_u32(const uint32_t *keys, uint32_t *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_pairs_i32(const int32_t *keys, int32_t *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_pairs_f32(const float *keys, float *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_pairs_u64(const uint64_t *keys, uint64_t *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_pairs_i64(const int64_t *keys, int64_t *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_pairs_f64(const double *keys, double *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);

/* ---- Base-delta-immediate compression. rungs_bdi_bound gives the room that `packed` needs. ----
 */

RUNGS_API size_t rungs_cuda_bdi_encode_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_bdi_encode(const uint8_t *in, uint64_t n, uint32_t line,
                                             uint32_t *packed, uint64_t *words, void *scratch,
                                             size_t scratch_bytes, rungs_stream stream);

/* The device sets *status to RUNGS_OK, or to RUNGS_DAMAGED_INPUT with the output unspecified. */
RUNGS_API rungs_status rungs_cuda_bdi_decode(const uint32_t *packed, uint64_t words, uint8_t *out,
                                             uint64_t n, uint32_t line, uint32_t *status,
                                             rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_bdi_sum(const uint32_t *packed, uint64_t words, uint32_t *sum,
                                          uint64_t n, uint32_t line, uint32_t *status,
                                          rungs_stream stream);

/* ---- FPC and C-Pack compression. Each function is as BDI's, with no `line`. ---- */

RUNGS_API size_t rungs_cuda_fpc_encode_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_fpc_encode(const uint8_t *in, uint64_t n, uint32_t *packed,
                                             uint64_t *words, void *scratch, size_t scratch_bytes,
                                             rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_fpc_decode(const uint32_t *packed, uint64_t words, uint8_t *out,
                                             uint64_t n, uint32_t *status, rungs_stream stream);

RUNGS_API size_t rungs_cuda_cpack_encode_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_cpack_encode(const uint8_t *in, uint64_t n, uint32_t *packed,
                                               uint64_t *words, void *scratch, size_t scratch_bytes,
                                               rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_cpack_decode(const uint32_t *packed, uint64_t words, uint8_t *out,
                                               uint64_t n, uint32_t *status, rungs_stream stream);

#ifdef __cplusplus
}
#endif
#endif
