set(widths ELEMENTS u8 u16 u32 u64)

rungs_add_kernel(library.cu ${widths})

rungs_add_rung(naive.cu)
rungs_add_rung(work-efficient.cu)
rungs_add_rung(shared.cu)
rungs_add_rung(look-back.cu)
rungs_add_rung(tuned.cu ${widths})
rungs_add_thrust()
rungs_add_baseline(cub.cu ${widths})
