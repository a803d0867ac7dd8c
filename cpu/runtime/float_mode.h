/* A thread's floating-point mode: its rounding, its traps, and whether it flushes denormals. */
#ifndef RUNGS_CPU_FLOAT_MODE_H
#define RUNGS_CPU_FLOAT_MODE_H

#include <stdint.h>

#if defined(__x86_64__)
static inline uint64_t float_mode(void) {
    return __builtin_ia32_stmxcsr();
}

static inline void set_float_mode(uint64_t mode) {
    __builtin_ia32_ldmxcsr((unsigned)mode);
}
#elif defined(__aarch64__)
static inline uint64_t float_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static inline void set_float_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#else
#include <fenv.h>

static inline uint64_t float_mode(void) {
    return (uint64_t)fegetround();
}

static inline void set_float_mode(uint64_t mode) {
    fesetround((int)mode);
}
#endif

#endif
