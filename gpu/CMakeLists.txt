# The GPU ladders.

rungs_add_kernel(runtime/errors.cu)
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

rungs_add_ladders()
