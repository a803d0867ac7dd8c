rungs_add_kernel(library.c)
rungs_add_per_isa(rungs_add_kernel kernel.c)

rungs_add_scalar_rung(scalar.c)
rungs_add_x86_rung(avx2.c)
rungs_add_rung(openmp.c LINK OpenMP::OpenMP_C)
rungs_add_x86_rung(pthreads.c)
rungs_add_rung(tuned.c)
