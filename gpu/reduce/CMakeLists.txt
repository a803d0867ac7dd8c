rungs_add_kernel(library.cu OPERATORS ${RUNGS_OPERATORS})

rungs_add_rung(naive.cu OPERATORS ${RUNGS_OPERATORS})
rungs_add_rung(shared.cu OPERATORS ${RUNGS_OPERATORS})
rungs_add_rung(warp-shuffle.cu OPERATORS ${RUNGS_OPERATORS})
rungs_add_rung(tuned.cu OPERATORS ${RUNGS_OPERATORS})
rungs_add_thrust(OPERATORS ${RUNGS_OPERATORS})
rungs_add_baseline(cub.cu OPERATORS ${RUNGS_OPERATORS})
