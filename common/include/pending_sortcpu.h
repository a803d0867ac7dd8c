#ifndef RUNGS_PENDING_SORTCPU_H
#define RUNGS_PENDING_SORTCPU_H

#include "rungs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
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
/* END */

#ifdef __cplusplus
}
#endif
#endif
