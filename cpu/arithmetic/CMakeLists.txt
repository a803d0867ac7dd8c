rungs_add_per_isa(rungs_add_part kernel.c)
rungs_add_rung(ceiling.c)
