set(variants OPERATORS ${RUNGS_OPERATORS})

rungs_add_kernel(library.cu ${variants})

rungs_add_rung(thread-per-segment.cu ${variants})
rungs_add_rung(warp-per-segment.cu ${variants})
rungs_add_rung(block-per-segment.cu ${variants})
rungs_add_rung(merge-path.cu ${variants})
rungs_add_rung(tuned.cu ${variants})
rungs_add_baseline(cub.cu ${variants})
