rungs_add_kernel(library.cu)

rungs_add_rung(raw.cu)
rungs_add_rung(inline.cu)
rungs_add_rung(assist-warps.cu)
rungs_add_rung(tuned.cu)
