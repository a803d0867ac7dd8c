/* The loops of cpu/ceiling. */
#ifndef RUNGS_CPU_TRAFFIC_KERNEL_H
#define RUNGS_CPU_TRAFFIC_KERNEL_H

#include "cpu/runtime/isa.h"
#include "cpu/runtime/lookahead.h"
#include "model/ceiling.h"

/* FETCH_NEAR prefetches within the piece, and FETCH_FAR the whole of the next one. */
typedef enum traffic_fetch { FETCH_NONE, FETCH_NEAR, FETCH_FAR } traffic_fetch;
typedef enum traffic_store { STORE_LIBC, STORE_CACHED, STORE_STREAMING } traffic_store;

typedef struct traffic_kernel {
    /* Returns what the piece adds to the checksum. */
    uint32_t (*move)(traffic_move piece, traffic_fetch fetch, traffic_store store, lookahead next);
} traffic_kernel;

ISA_DECLARE(traffic_kernel, traffic_loops);

#endif
