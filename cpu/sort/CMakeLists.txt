set(variants ELEMENTS u32 i32 f32 u64 i64 f64)
# The library's kernels serve every type of their width.
set(widths ELEMENTS u32 u64 ALWAYS u64)

rungs_add_kernel(library.c)
rungs_add_kernel(plan.c ${widths})
rungs_add_kernel(buckets.c ${widths})
rungs_add_kernel(digits.c ${widths})
rungs_add_per_isa(rungs_add_kernel kernel.c ${widths})
if(RUNGS_X86)
  rungs_add_kernel(quicksort.c SIMD_BYTES 32 ${widths})
  rungs_add_kernel(quicksort.c SIMD_BYTES 64 ${widths})
endif()

if(RUNGS_PROGRAM)
  if(TARGET hwy::hwy_contrib)
    set(has_vqsort ON)
  endif()
  rungs_add_optional(rungs_vqsort "${has_vqsort}" hwy::hwy_contrib RUNGS_HAVE_HIGHWAY
                     "Highway's vqsort was not found: the sort's cpu/highway will report as skipped")
  find_path(IPS4O_INCLUDE_DIR ips4o.hpp)
  # It updates pairs of pointers with 16-byte atomics, which are in libatomic.
  rungs_add_optional(rungs_ips4o "${IPS4O_INCLUDE_DIR}" atomic RUNGS_HAVE_IPS4O
                     "IPS4o was not found: cpu/ips4o will report as skipped" -fopenmp
                     "-idirafter${IPS4O_INCLUDE_DIR}")
endif()

rungs_add_scalar_rung(scalar.c ${variants})
rungs_add_scalar_rung(pthreads.c ${variants})
rungs_add_rung(tuned.c ${variants})
rungs_add_baseline(qsort.cpp)
rungs_add_baseline(std-par.cpp LINK rungs_std_par)
rungs_add_baseline(highway.cpp LINK rungs_vqsort)
rungs_add_baseline(ips4o.cpp LINK rungs_ips4o)
