add_library(rungs_generators STATIC ../generate.c cache_lines.c image.c independent.c keys.c runs.c)
target_link_libraries(rungs_generators PUBLIC rungs_datasets PRIVATE OpenMP::OpenMP_C)
