rungs_add_kernel(bdi/stream.c)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.c)
list(FILTER sources EXCLUDE REGEX "/starter\\.c$|^bdi/stream\\.c$|^operators/describer\\.c$")
foreach(source IN LISTS sources)
  rungs_add_part(${source} LINK OpenMP::OpenMP_C)
endforeach()
