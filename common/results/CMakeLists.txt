add_library(rungs_results STATIC
  benchmark_json.c csv.c drift.c facts.c load.c load_table.c match.c pairing.c record.c rows.c
  ruling.c)
target_link_libraries(rungs_results PUBLIC rungs_support rungs_timing)
