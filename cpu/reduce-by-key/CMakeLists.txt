set(variants OPERATORS ${RUNGS_OPERATORS})

rungs_add_kernel(library.c ${variants})
rungs_add_per_isa(rungs_add_kernel kernel.c ${variants})

rungs_add_scalar_rung(scalar.c ${variants})
rungs_add_rung(tuned.c ${variants})
