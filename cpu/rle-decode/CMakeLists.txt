set(widths ELEMENTS u8 u16 u32 u64)

rungs_add_kernel(library.c ${widths})
rungs_add_kernel(pieces.c)
rungs_add_per_isa(rungs_add_kernel kernel.c ${widths})

rungs_add_scalar_rung(scalar.c ${widths})
rungs_add_x86_rung(avx2.c)
rungs_add_rung(openmp.c LINK OpenMP::OpenMP_C)
rungs_add_x86_rung(pthreads.c)
rungs_add_rung(tuned.c ${widths})
