set(elements u8 u16 i32 f32 f64)

rungs_add_kernel(library.cu ELEMENTS ${elements})
rungs_add_part(radix_sort.cu)
rungs_add_part(thrust_count.cu MODULE thrust.cu LATE)

rungs_add_rung(naive.cu ELEMENTS ${elements})
rungs_add_rung(shared.cu ELEMENTS ${elements})
rungs_add_rung(work-efficient.cu ELEMENTS ${elements})
rungs_add_rung(sort.cu ELEMENTS ${elements})
rungs_add_rung(bin-owner.cu ELEMENTS ${elements})
rungs_add_rung(tuned.cu ELEMENTS ${elements})
rungs_add_thrust(ELEMENTS ${elements})
rungs_add_baseline(cub.cu ELEMENTS ${elements})
