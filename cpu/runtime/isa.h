/* The instruction set, chosen at run time. No file is compiled with a -m flag: a function that
 * needs more than the baseline says so with one of the TARGET_ attributes. */
#ifndef RUNGS_CPU_ISA_H
#define RUNGS_CPU_ISA_H

#include "core/portable.h"

/* AVX-512 means the Ice Lake and Zen 4 subset. Earlier chips that have some of it use AVX2. */
typedef enum cpu_isa { CPU_ISA_PLAIN, CPU_ISA_AVX2, CPU_ISA_AVX512 } cpu_isa;

#define TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define TARGET_AVX512F __attribute__((target("avx512f")))
#define TARGET_AVX512                                                                              \
    __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,"    \
                          "avx512vbmi2,avx512bitalg,gfni")))

/* The best that this CPU has, or less if RUNGS_ISA was plain or avx2 at the first call. */
cpu_isa cpu_best_isa(void) OFFERED_AS(cpu_best_isa);

/* Whether code marked TARGET_AVX512F may run, as it also can on Skylake. RUNGS_ISA applies. */
bool cpu_has_avx512f(void);

/* "plain", "avx2" or "avx512". */
const char *cpu_isa_name(cpu_isa isa);

/* For a constant that a file defines once per instruction set, through SIMD_NAME in simd/vector.h:
 * ISA_DECLARE declares them all, and ISA_BEST points to the one for this CPU. ISA_BRIEF stops at
 * AVX2, for a job that would be over before the widest units are up to speed. */
#define ISA_JOIN(name, isa) name##_##isa
#if defined(__x86_64__) && !defined(RUNGS_PLAIN_ONLY)
#define ISA_DECLARE(type, name)                                                                    \
    extern const type ISA_JOIN(name, plain), ISA_JOIN(name, avx2), ISA_JOIN(name, avx512)
#define ISA_BEST(name)                                                                             \
    (cpu_best_isa() == CPU_ISA_AVX512 ? &ISA_JOIN(name, avx512)                                    \
     : cpu_best_isa() == CPU_ISA_AVX2 ? &ISA_JOIN(name, avx2)                                      \
                                      : &ISA_JOIN(name, plain))
#define ISA_BRIEF(name)                                                                            \
    (cpu_best_isa() >= CPU_ISA_AVX2 ? &ISA_JOIN(name, avx2) : &ISA_JOIN(name, plain))
#else
#define ISA_DECLARE(type, name) extern const type ISA_JOIN(name, plain)
#define ISA_BEST(name) (&ISA_JOIN(name, plain))
#define ISA_BRIEF(name) ISA_BEST(name)
#endif

#endif
