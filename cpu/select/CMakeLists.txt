set(widths ELEMENTS u32 u8 u16 u64)

rungs_add_kernel(library.c ${widths})
rungs_add_per_isa(rungs_add_kernel kernel.c ${widths})

rungs_add_scalar_rung(scalar.c ${widths})
rungs_add_rung(tuned.c ${widths})
