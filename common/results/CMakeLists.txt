add_library(rungs_results STATIC
  benchmark_json.c cells.c csv.c drift.c facts.c fields.c load.c load_table.c match.c pairing.c
  record.c repeats.c rows.c ruling.c saved.c standing.c)
target_sources(rungs_results PRIVATE counter_table.c measures.c reason.c)
target_link_libraries(rungs_results PUBLIC rungs_support rungs_timing)
