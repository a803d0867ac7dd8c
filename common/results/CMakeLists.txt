add_library(rungs_results STATIC benchmark_json.c csv.c record.c)
target_link_libraries(rungs_results PUBLIC rungs_support rungs_timing)
target_sources(rungs_results PRIVATE drift.c load.c load_table.c match.c pairing.c rows.c ruling.c)
