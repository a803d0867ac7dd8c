set(variants OPERATORS ${RUNGS_OPERATORS})

# Its loop for tiny inputs is quicker for being short.
set_property(SOURCE library.c APPEND PROPERTY COMPILE_OPTIONS -fno-tree-vectorize)
rungs_add_kernel(library.c ${variants})
rungs_add_per_isa(rungs_add_kernel kernel.c ${variants})

rungs_add_scalar_rung(scalar.c ${variants})
rungs_add_rung(tuned.c ${variants})
