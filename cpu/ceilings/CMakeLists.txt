rungs_add_per_isa(rungs_add_part traffic_kernel.c)
rungs_add_per_isa(rungs_add_part arithmetic_kernel.c)

rungs_add_rung(traffic.c)
rungs_add_rung(arithmetic.c)
