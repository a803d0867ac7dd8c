/* Every tuning constant of the CPU kernels. Override one with -DNAME=value in CMAKE_C_FLAGS. */
#ifndef RUNGS_CPU_TUNING_H
#define RUNGS_CPU_TUNING_H

/* How long an idle thread watches for the next job before it sleeps. */
#ifndef POOL_SPIN_MICROSECONDS
#define POOL_SPIN_MICROSECONDS 100
#endif

/* The steps of a spin-wait after which it starts to yield the core. */
#ifndef POOL_SPINS_BEFORE_YIELD
#define POOL_SPINS_BEFORE_YIELD 256
#endif

/* The threads that each thread wakes. */
#ifndef POOL_FAN_OUT
#define POOL_FAN_OUT 4
#endif

#endif
