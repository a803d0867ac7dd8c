/* Lets one small function serve C, C++ and CUDA device code. */
#ifndef RUNGS_CORE_PORTABLE_H
#define RUNGS_CORE_PORTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define RUNGS_INLINE [[maybe_unused]] static __host__ __device__ __forceinline__
#else
#define RUNGS_INLINE static inline
#endif

/* Marks what the program offers to the variants that it compiles on first use. A C function gets a
 * label too, so that it cannot take the place of a plugin's function of the same name. */
#define OFFERED __attribute__((visibility("default")))
#define OFFERED_AS(name) __asm__("offered_by_rungs_" #name) OFFERED

RUNGS_INLINE uint64_t ceil_div(uint64_t n, uint64_t divisor) {
    return n / divisor + (n % divisor != 0);
}

RUNGS_INLINE uint64_t round_up(uint64_t n, uint64_t multiple) {
    return ceil_div(n, multiple) * multiple;
}

RUNGS_INLINE uint64_t min_u64(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

RUNGS_INLINE uint64_t max_u64(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

/* Scratch may start anywhere, so whoever aligns it asks for `alignment` more bytes. */
RUNGS_INLINE void *align_pointer(void *pointer, size_t alignment) {
    return (char *)pointer + (alignment - (uintptr_t)pointer % alignment) % alignment;
}

#endif
