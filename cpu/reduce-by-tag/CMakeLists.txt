rungs_add_kernel(library.c)

rungs_add_scalar_rung(scalar.c)
rungs_add_rung(tuned.c)
