add_library(rungs_results STATIC csv.c)
target_link_libraries(rungs_results PUBLIC rungs_support)
target_sources(rungs_results PRIVATE load.c load_table.c rows.c)
