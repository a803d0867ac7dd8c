# What the three BDI ladders share.

rungs_add_kernel(library.c)
rungs_add_per_isa(rungs_add_kernel kernel.c)
