add_library(rungs_timing STATIC stopwatch.c summary.c timed_loop.cpp)
target_link_libraries(rungs_timing PUBLIC rungs_support PRIVATE benchmark::benchmark)
target_compile_definitions(rungs_timing PRIVATE BENCHMARK_LIBRARY_VERSION="${benchmark_VERSION}")
