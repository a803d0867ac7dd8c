set(elements u32 i32 f32 u64 i64 f64)

rungs_add_kernel(library.cu)

rungs_add_rung(naive.cu ELEMENTS ${elements})
rungs_add_rung(work-efficient.cu ELEMENTS ${elements})
rungs_add_rung(shared.cu ELEMENTS ${elements})
rungs_add_rung(look-back.cu ELEMENTS ${elements})
rungs_add_rung(tuned.cu ELEMENTS ${elements})
rungs_add_thrust(ELEMENTS ${elements})
rungs_add_baseline(cub.cu ELEMENTS ${elements})
