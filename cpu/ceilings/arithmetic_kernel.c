#include "cpu/ceilings/arithmetic_kernel.h"

#include "cpu/simd/vector.h"

typedef VECTOR_OF(float) floats;
typedef VECTOR_OF(int32_t) integers;

/* Nearly as many chains as there are registers: enough to hide a product's and a sum's latency. */
enum { CHAINS = SIMD_BYTES == 64 ? 16 : 14, LANES = SIMD_BYTES / sizeof(float) };

SIMD static uint32_t step_chains(uint64_t pairs, float one) {
    /* Volatile, or the compiler would see that the chains are alike and run only one. */
    static const volatile floats zero;
    floats x[CHAINS];
    for (int chain = 0; chain < CHAINS; chain++)
        x[chain] = zero;
    for (uint64_t round = 0; round < pairs / (CHAINS * LANES); round++)
        for (int chain = 0; chain < CHAINS; chain++)
            x[chain] = x[chain] * one + one;

    float rest = 0;
    for (uint64_t i = 0; i < pairs % (CHAINS * LANES); i++)
        rest = rest * one + one;
    integers totals = {(int32_t)rest};
    for (int chain = 0; chain < CHAINS; chain++)
        totals += __builtin_convertvector(x[chain], integers);
    uint32_t checksum = 0;
    for (int lane = 0; lane < LANES; lane++)
        checksum += (uint32_t)totals[lane];
    return checksum;
}

const arithmetic_kernel SIMD_NAME(arithmetic_loop) = {step_chains};
