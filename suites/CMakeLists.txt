rungs_add_kernel(lines/stream.c)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.c)
list(FILTER sources EXCLUDE REGEX "/starter\\.c$|^lines/stream\\.c$|^operators/describer\\.c$")
foreach(source IN LISTS sources)
  rungs_add_part(${source} LINK OpenMP::OpenMP_C)
endforeach()

# The word codecs' starters differ only in the codec's name.
foreach(CODEC IN LISTS RUNGS_WORD_CODECS)
  foreach(way encode decode)
    foreach(language c cu)
      rungs_bundle_filled(words/starters/${way}.${language}.in
                          suites/${CODEC}-${way}/starter.${language})
    endforeach()
  endforeach()
endforeach()
