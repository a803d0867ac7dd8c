set(widths ELEMENTS u8 u16 u32 u64)

rungs_add_kernel(library.c ${widths})
rungs_add_per_isa(rungs_add_kernel kernel.c ${widths})

rungs_add_scalar_rung(scalar.c ${widths})
rungs_add_x86_rung(avx2.c ELEMENTS u8)
rungs_add_rung(openmp.c ELEMENTS u8 LINK OpenMP::OpenMP_C)
rungs_add_x86_rung(pthreads.c ELEMENTS u8)
rungs_add_rung(tuned.c ${widths})
