/* Between the library's BDI functions and their loops for each instruction set. */
#ifndef RUNGS_CPU_BDI_KERNEL_H
#define RUNGS_CPU_BDI_KERNEL_H

#include "cpu/runtime/isa.h"
#include "cpu/runtime/pipeline.h"

typedef struct encode_job {
    const uint8_t *in;
    uint64_t n;
    uint32_t line;
    uint32_t *stream;
} encode_job;

typedef struct decode_job {
    const uint32_t *stream;
    uint64_t words, n;
    uint32_t line;
    uint8_t *out; /* null to sum the words rather than keep them */
} decode_job;

typedef struct bdi_kernel {
    pipeline_stages encode; /* over groups; a summary's total is in words */
    /* Adds to *sum if the job has no output. False if a group is damaged. */
    bool (*decode)(const decode_job *job, span groups, uint32_t *sum);
} bdi_kernel;

ISA_DECLARE(bdi_kernel, bdi_loops);

#endif
