# Objects, because plugins call functions of rungs_problem.h that the program itself may not.
add_library(rungs_model OBJECT
  backend.c buffers.c knob.c ladder.c mismatch.c parameters.c presets.c problem.c registry.c settle.c
  workload.c)
target_link_libraries(rungs_model PUBLIC rungs_generators OpenMP::OpenMP_C)
