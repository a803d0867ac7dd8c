rungs_add_kernel(library.cu)

rungs_add_rung(naive.cu)
rungs_add_rung(shared.cu)
rungs_add_rung(tuned.cu)
rungs_add_thrust()
