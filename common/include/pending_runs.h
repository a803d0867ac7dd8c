/* Additions to rungs.h: minima and maxima beside their max_u32, and runs after rungs_rle_decode. */
#ifndef RUNGS_PENDING_RUNS_H
#define RUNGS_PENDING_RUNS_H

#include "rungs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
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
/* END */

#ifdef __cplusplus
}
#endif
#endif
