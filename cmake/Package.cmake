# `cpack` in the build folder gives a tarball, and a .deb where Debian's tools can list what it needs.

set(CPACK_GENERATOR TGZ)
find_program(RUNGS_SHLIBDEPS dpkg-shlibdeps)
if(RUNGS_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_VENDOR "The Rungs project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION
    "Benchmarks of scan, reduction, compaction, histograms and compression, from
the scalar loop to kernels at memory speed, and librungs, which offers the
fastest of them as plain C functions.")
set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/(build|rungs-results)[^/]*/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
if(RUNGS_PROGRAM)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot")
  # For plugins.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gcc | c-compiler, libc6-dev")
endif()

# A package holds everything, so cpack refuses a build that was cut short to save time.
set(lacking ${RUNGS_SHORTENED})
if(RUNGS_HAVE_CUDA AND NOT RUNGS_ALL_VARIANTS)
  list(APPEND lacking "most GPU types and operators")
endif()
if(NOT RUNGS_ALL_CPU_VARIANTS)
  list(APPEND lacking "most CPU types and operators")
endif()
list(JOIN lacking " and " lacking)
set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_BINARY_DIR}/packaging/refuse-partial.cmake")
file(CONFIGURE OUTPUT "${CPACK_PROJECT_CONFIG_FILE}" @ONLY CONTENT [=[
if(NOT "@lacking@" STREQUAL "" AND CPACK_INSTALL_CMAKE_PROJECTS AND NOT RUNGS_PARTIAL_PACKAGE)
  message(FATAL_ERROR [[This build lacks @lacking@. For a whole package, first run:
  cmake -B "@PROJECT_BINARY_DIR@" -DRUNGS_ALL_VARIANTS=ON -DRUNGS_ALL_CPU_VARIANTS=ON -DRUNGS_WITHOUT_CARD=portable -URUNGS_FEW_BASELINES
  cmake --build "@PROJECT_BINARY_DIR@" --parallel
To package it as it is, give cpack -D RUNGS_PARTIAL_PACKAGE=ON.]])
endif()
]=])

include(CPack)
