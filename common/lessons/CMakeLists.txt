add_library(rungs_lessons STATIC courses.c numbers.c trace.c)
target_link_libraries(rungs_lessons PUBLIC rungs_support)
