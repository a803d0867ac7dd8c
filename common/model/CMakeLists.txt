add_library(rungs_model STATIC backend.c knob.c ladder.c mismatch.c problem.c workload.c)
target_link_libraries(rungs_model PUBLIC rungs_generators PRIVATE OpenMP::OpenMP_C)
