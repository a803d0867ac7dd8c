/* Painting a strip of the image in the vectors of each instruction set. */
#ifndef RUNGS_CPU_MANDELBROT_KERNEL_H
#define RUNGS_CPU_MANDELBROT_KERNEL_H

#include "cpu/runtime/isa.h"
#include "suites/mandelbrot/orbit.h"

typedef struct strip_kernel {
    /* A strip has 1, 2, 4 or 8 rows, and a vector in flight for each. */
    void (*paint)(const rungs_mandelbrot_args *image, uint64_t strip, int rows);
} strip_kernel;

ISA_DECLARE(strip_kernel, strip_loop);

#endif
