set(widths ELEMENTS u32 u8 u16 u64)

rungs_add_kernel(mask_indices.cu)
rungs_add_kernel(library.cu ${widths})

rungs_add_rung(tuned.cu ${widths})
rungs_add_baseline(cub.cu ${widths})
