/* What an operator of your own is: one header, valid in C11 and in CUDA C++17, that `--op FILE.h`
 * puts under every ladder that has operators, and CMake's rungs_add_operator under the tuned
 * functions. `rungs new --operator FILE.h` writes one. It defines:
 *
 *   elem                      a type of at most 16 bytes
 *   identity()                the element that leaves any other as it is, on either side
 *   combine(earlier, later)   associative, at least up to rounding; it need not be commutative
 *
 * Mark every function RUNGS_ANYWHERE. These macros say more:
 *
 *   RUNGS_FIELDS(F)           needed for a struct: F(name) for each of its numbers, in order
 *   RUNGS_FROM_SAMPLE(sample, position)
 *                             an element made of one number of the data, which has the first
 *                             field's type, and its index; without this, the data gives every field
 *   RUNGS_COMMUTES            1 if the operands may be swapped, which lets reductions go faster
 *   RUNGS_TOLERANCE           for float fields that round: the error allowed, as a share of the
 *                             largest value so far, in place of the one that is measured */
#ifndef RUNGS_OPERATOR_H
#define RUNGS_OPERATOR_H

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* A librungs without CUDA comes without that header. */
#if __has_include("rungs_cuda.h")
#include "rungs_cuda.h"
#else
#include "rungs.h"
typedef struct CUstream_st *rungs_stream;
#endif

#ifndef RUNGS_ANYWHERE
#ifdef __CUDACC__
#define RUNGS_ANYWHERE [[maybe_unused]] static __host__ __device__ inline
#else
#define RUNGS_ANYWHERE static inline
#endif
#endif

#ifdef __cplusplus
#define RUNGS_C_FUNCTION extern "C"
#else
#define RUNGS_C_FUNCTION extern
#endif

/* The functions that rungs_add_operator gives, which behave as those of rungs.h and rungs_cuda.h
 * and take the same scratch. */
#define RUNGS_DECLARE_OPERATOR(name, type) RUNGS_DECLARE_EXPANDED(name, type)
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define RUNGS_DECLARE_EXPANDED(name, type)                                                         \
    RUNGS_C_FUNCTION rungs_status rungs_scan_##name(const type *in, type *out, uint64_t n,         \
                                                    rungs_scan_kind kind, int threads);            \
    RUNGS_C_FUNCTION rungs_status rungs_reduce_##name(const type *in, type *out, uint64_t n,       \
                                                      int threads);                                \
    RUNGS_C_FUNCTION rungs_status rungs_cuda_scan_##name(                                          \
        const type *in, type *out, uint64_t n, rungs_scan_kind kind, void *scratch,                \
        size_t scratch_bytes, rungs_stream stream);                                                \
    RUNGS_C_FUNCTION rungs_status rungs_cuda_reduce_##name(const type *in, type *out, uint64_t n,  \
                                                           void *scratch, size_t scratch_bytes,    \
                                                           rungs_stream stream);                   \
    RUNGS_C_FUNCTION rungs_status rungs_reduce_by_key_##name(                                      \
        rungs_keys keys, const type *in, type *out, uint64_t n, uint64_t *runs, int threads);      \
    RUNGS_C_FUNCTION rungs_status rungs_cuda_reduce_by_key_##name(                                 \
        rungs_keys keys, const type *in, type *out, uint64_t n, uint64_t *runs, void *scratch,     \
        size_t scratch_bytes, rungs_stream stream);                                                \
    RUNGS_C_FUNCTION rungs_status rungs_segmented_reduce_##name(                                   \
        const type *in, type *out, uint64_t n, rungs_segments segments, int threads);              \
    RUNGS_C_FUNCTION rungs_status rungs_segmented_scan_##name(const type *in, type *out,           \
                                                              uint64_t n, rungs_segments segments, \
                                                              rungs_scan_kind kind, int threads);  \
    RUNGS_C_FUNCTION rungs_status rungs_cuda_segmented_reduce_##name(                              \
        const type *in, type *out, uint64_t n, rungs_segments segments, uint32_t *status,          \
        void *scratch, size_t scratch_bytes, rungs_stream stream);                                 \
    RUNGS_C_FUNCTION rungs_status rungs_cuda_segmented_scan_##name(                                \
        const type *in, type *out, uint64_t n, rungs_segments segments, rungs_scan_kind kind,      \
        uint32_t *status, void *scratch, size_t scratch_bytes, rungs_stream stream);
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
