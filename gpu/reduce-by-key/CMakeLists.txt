rungs_add_kernel(scratch.cu)
rungs_add_kernel(library.cu OPERATORS ${RUNGS_OPERATORS})

rungs_add_rung(tuned.cu OPERATORS ${RUNGS_OPERATORS})
rungs_add_baseline(cub.cu OPERATORS ${RUNGS_OPERATORS})
