rungs_add_scalar_rung(scalar.c)
rungs_add_x86_rung(avx2.c)
rungs_add_rung(tuned.c)
