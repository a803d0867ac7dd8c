add_library(rungs_datasets STATIC array.c)
target_link_libraries(rungs_datasets PUBLIC rungs_support)
