/* The widest vector of one instruction set. A file defines SIMD_BYTES as 32 for AVX2 or 64 for
 * AVX-512 before it includes this; otherwise it gets plain C, with the compiler's own vectors.
 * Functions that handle vectors are marked SIMD or SIMD_INLINE. */
#ifndef RUNGS_CPU_SIMD_VECTOR_H
#define RUNGS_CPU_SIMD_VECTOR_H

#include <string.h>

#include "core/portable.h"
#include "cpu/runtime/isa.h"
#include "cpu/runtime/pool.h"

/* Here memcpy stands for one load or store. With _FORTIFY_SOURCE=3, Ubuntu's default, the C
 * library's becomes a call wherever a pointer moves through an array. */
#undef memcpy
#define memcpy __builtin_memcpy

#ifndef SIMD_BYTES
#define SIMD_BYTES 16
#endif

#if SIMD_BYTES > 16
#include <immintrin.h>
#elif defined(__x86_64__)
#include <emmintrin.h>
#endif

/* MM(add_epi32) is _mm256_add_epi32 or _mm512_add_epi32. */
#if SIMD_BYTES == 64
#ifndef SIMD /* a file that uses less of AVX-512 may say so */
#define SIMD TARGET_AVX512
#endif
#define SIMD_NAME(name) ISA_JOIN(name, avx512)
#define MM(name) _mm512_##name
#elif SIMD_BYTES == 32
#define SIMD TARGET_AVX2
#define SIMD_NAME(name) ISA_JOIN(name, avx2)
#define MM(name) _mm256_##name
#else
#define SIMD
#define SIMD_NAME(name) ISA_JOIN(name, plain)
#endif

#define SIMD_INLINE SIMD static inline __attribute__((always_inline))
#define VECTOR_OF(type) __attribute__((vector_size(SIMD_BYTES))) type

typedef VECTOR_OF(long long) vector;
typedef VECTOR_OF(uint8_t) byte_vector;
typedef VECTOR_OF(uint32_t) word_vector;

/* An AVX-512 comparison's mask, fit to be widened. GCC 12 would join the two steps, and may then
 * spill only the mask's own bytes and load the wider number, with junk in the rest. */
#define MASK_BITS(comparison)                                                                      \
    __extension__({                                                                                \
        __auto_type narrow_mask = (comparison);                                                    \
        __asm__("" : "+k"(narrow_mask));                                                           \
        narrow_mask;                                                                               \
    })

SIMD_INLINE vector vector_load(const void *from) {
    vector loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

SIMD_INLINE void vector_store(void *to, vector value) {
    memcpy(to, &value, sizeof value);
}

SIMD_INLINE vector vector_of_byte(uint8_t value) {
    return (vector)((byte_vector){0} + value);
}

/* Each byte holds its own number. */
SIMD_INLINE byte_vector byte_numbers(void) {
    vector eights = {0};
    for (int i = 0; i < SIMD_BYTES / 8; i++)
        eights[i] = 0x0706050403020100 + i * 0x0808080808080808;
    return (byte_vector)eights;
}

/* Stores to an aligned address, past the caches where the CPU can. Whole cache lines should be
 * written this way, and other threads see them only after streams_complete(). */
SIMD_INLINE void vector_stream(void *to, vector value) {
#if SIMD_BYTES == 64
    _mm512_stream_si512(to, value);
#elif SIMD_BYTES == 32
    _mm256_stream_si256(to, value);
#elif defined(__x86_64__)
    _mm_stream_si128(to, value);
#else
    vector_store(to, value);
#endif
}

SIMD_INLINE void vector_put(void *to, vector value, bool streaming) {
    if (streaming)
        vector_stream(to, value);
    else
        vector_store(to, value);
}

SIMD_INLINE void streams_complete(void) {
#ifdef __x86_64__
    _mm_sfence();
#endif
}

#endif
