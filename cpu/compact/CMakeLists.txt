set(variants ELEMENTS u32 u64 f32 f64)

rungs_add_kernel(library.c ${variants})
rungs_add_per_isa(rungs_add_kernel kernel.c ${variants})

rungs_add_scalar_rung(scalar.c ${variants})
rungs_add_scalar_rung(scan-scatter.c ${variants})
rungs_add_x86_rung(avx2.c ${variants})
rungs_add_rung(openmp.c ${variants} LINK OpenMP::OpenMP_C)
rungs_add_x86_rung(pthreads.c ${variants})
rungs_add_rung(tuned.c ${variants})
rungs_add_baseline(std-par.cpp ${variants} LINK rungs_std_par)
rungs_add_baseline(highway.cpp ${variants} LINK rungs_highway)
