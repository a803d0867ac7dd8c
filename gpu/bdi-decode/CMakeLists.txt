rungs_add_kernel(library.cu)

rungs_add_rung(naive.cu)
rungs_add_rung(warp.cu)
rungs_add_rung(tuned.cu)
