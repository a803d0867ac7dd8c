set(variants ELEMENTS u32 i32 f32 u64 i64 f64)

rungs_add_scalar_rung(scalar.c ${variants})
