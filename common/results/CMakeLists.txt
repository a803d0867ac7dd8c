add_library(rungs_results STATIC csv.c)
target_link_libraries(rungs_results PUBLIC rungs_support)
