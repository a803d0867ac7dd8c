#include "cpu/runtime/isa.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static cpu_isa best;
static bool avx512f;
static atomic_bool is_known;

static cpu_isa detect(void) {
#if defined(__x86_64__) && !defined(RUNGS_PLAIN_ONLY)
#define HAS(feature) __builtin_cpu_supports(feature)
    __builtin_cpu_init();
    avx512f = HAS("avx512f");
    if (!(HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("popcnt")))
        return CPU_ISA_PLAIN;
    if (!(HAS("avx512f") && HAS("avx512bw") && HAS("avx512dq") && HAS("avx512vl") &&
          HAS("avx512vbmi") && HAS("avx512vbmi2") && HAS("avx512bitalg") && HAS("gfni")))
        return CPU_ISA_AVX2;
    return CPU_ISA_AVX512;
#else
    return CPU_ISA_PLAIN;
#endif
}

static void choose(void) {
    const char *cap = getenv("RUNGS_ISA");
    best = detect();
    for (cpu_isa isa = CPU_ISA_PLAIN; cap && isa < CPU_ISA_AVX512; isa++) {
        if (strcmp(cap, cpu_isa_name(isa)) == 0) {
            best = isa < best ? isa : best;
            avx512f = false;
        }
    }
    atomic_store(&is_known, true);
}

cpu_isa cpu_best_isa(void) {
    static pthread_once_t chosen = PTHREAD_ONCE_INIT;
    /* A call into the C library would be a good part of a tiny job. */
    if (!atomic_load_explicit(&is_known, memory_order_acquire))
        pthread_once(&chosen, choose);
    return best;
}

bool cpu_has_avx512f(void) {
    return cpu_best_isa() >= CPU_ISA_AVX2 && avx512f;
}

const char *cpu_isa_name(cpu_isa isa) {
    static const char *const names[] = {"plain", "avx2", "avx512"};
    return names[isa];
}
