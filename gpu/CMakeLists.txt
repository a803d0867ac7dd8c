# The GPU ladders.

# rungs_add_baseline(SOURCE [OPERATORS ... | ELEMENTS ...]): a rung made of CUB or Thrust, whose
# headers take some 20 s to compile for each variant.
function(rungs_add_baseline source)
  set(variants ${ARGN})
  if(variants AND RUNGS_FEW_BASELINES)
    list(SUBLIST variants 0 2 variants)
  endif()
  rungs_add_rung(${source} ${variants})
endfunction()

rungs_add_kernel(runtime/scratch_sizes.cu)

list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
set_property(SOURCE runtime/backend.cu PROPERTY COMPILE_DEFINITIONS
             RUNGS_ARCHITECTURES="${architectures}")
rungs_add_part(runtime/backend.cu)
rungs_add_part(runtime/nvml.cu)
rungs_add_part(runtime/timer.cu)
rungs_add_part(baselines/thrust_memory.cu)
rungs_add_rung(ceilings/traffic.cu)
rungs_add_rung(ceilings/arithmetic.cu)

add_subdirectory(scan)
add_subdirectory(compact)
add_subdirectory(histogram)
add_subdirectory(rle-encode)
add_subdirectory(rle-decode)
add_subdirectory(reduce)
add_subdirectory(reduce-by-tag)
add_subdirectory(mandelbrot)
add_subdirectory(bdi)
add_subdirectory(bdi-encode)
add_subdirectory(bdi-decode)
add_subdirectory(bdi-sum)
