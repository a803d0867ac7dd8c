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

/* The most input in one chunk. PIPELINE_DEPTH + 1 chunks should fit in a core's L2 cache. */
#ifndef CHUNK_BYTES
#define CHUNK_BYTES (128 << 10)
#endif

/* The chunks that a worker holds between summarising and finishing them. Each beyond the first lets
 * another worker be a whole turn late without making this one wait. */
#ifndef PIPELINE_DEPTH
#define PIPELINE_DEPTH 3
#endif

/* The least work that pays for waking one more thread. */
#ifndef BYTES_PER_THREAD
#define BYTES_PER_THREAD (256 << 10)
#endif

/* A smaller input stays with its caller, and one from SHARED_BYTES up gets its threads at once. In
 * between the time decides: see team.h. */
#ifndef ALONE_BYTES
#define ALONE_BYTES (BYTES_PER_THREAD / 4)
#endif
#ifndef SHARED_BYTES
#define SHARED_BYTES (BYTES_PER_THREAD * 2)
#endif

/* The least time that waking the pool must save, and the least work for each worker. */
#ifndef WAKING_NANOSECONDS
#define WAKING_NANOSECONDS 16000
#endif
#ifndef WORKER_NANOSECONDS
#define WORKER_NANOSECONDS 4000
#endif

/* Outputs from this size up bypass the caches, which saves reading each line before writing it. */
#ifndef STREAMING_BYTES
#define STREAMING_BYTES (4 << 20)
#endif

/* The pages that are prefetched side by side, as hardware follows a stream in each. A power of 2.
 */
#ifndef PREFETCH_PAGES
#define PREFETCH_PAGES 4
#endif

/* Where prefetched lines go, as __builtin_prefetch has it: 3 is the L1 cache, 2 is L2. */
#ifndef PREFETCH_LOCALITY
#define PREFETCH_LOCALITY 2
#endif

/* How far ahead a loop prefetches its own input. */
#ifndef PREFETCH_BYTES
#define PREFETCH_BYTES 4096
#endif

/* The output that is gathered in the L1 cache before it goes out as whole lines. */
#ifndef WRITER_BYTES
#define WRITER_BYTES 1024
#endif

/* A thread's histogram tables are repeated while they fit in this much of the L1 cache. */
#ifndef HISTOGRAM_TABLE_BYTES
#define HISTOGRAM_TABLE_BYTES (32 << 10)
#endif

#endif
