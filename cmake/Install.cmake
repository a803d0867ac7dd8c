# What `cmake --install` gives. Nothing records the prefix, so the installed tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(made "${PROJECT_BINARY_DIR}/packaging")

# The quickstart builds only the program. The library may also be left from before CUDA came or went.
file(CONFIGURE OUTPUT "${made}/has_cuda" CONTENT "${RUNGS_HAVE_CUDA}")
set_property(TARGET rungs_library APPEND PROPERTY LINK_DEPENDS "${made}/has_cuda")
set(manual "")
if(RUNGS_PROGRAM AND (CMAKE_CROSSCOMPILING_EMULATOR OR NOT CMAKE_CROSSCOMPILING))
  set(manual "${made}/rungs.1")
  set(manual_target " rungs_manual")
elseif(RUNGS_PROGRAM)
  set(manual_target " rungs")
endif()
string(CONFIGURE [=[
if([[@made@/has_cuda]] IS_NEWER_THAN [[$<TARGET_FILE:rungs_library>]] OR
   (NOT [[@manual@]] STREQUAL "" AND NOT EXISTS [[@manual@]]))
  message(FATAL_ERROR [[Nothing was installed, because only part of Rungs is built. First run:
  cmake --build "@CMAKE_BINARY_DIR@" --parallel --target rungs_library@manual_target@]])
endif()]=] guard @ONLY)
install(CODE "${guard}")

install(TARGETS rungs_library EXPORT rungs INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES common/include/rungs.h common/include/rungs_operator.h TYPE INCLUDE)
if(RUNGS_HAVE_CUDA)
  install(FILES common/include/rungs_cuda.h TYPE INCLUDE)
endif()

# What rungs_add_operator compiles, and the headers that those sources include.
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/rungs")
set(kernel_folder "${CMAKE_INSTALL_DATADIR}/rungs/kernels")
get_property(operator_sources GLOBAL PROPERTY RUNGS_OPERATOR_SOURCES)
list(TRANSFORM operator_sources REPLACE ":.*" "" OUTPUT_VARIABLE kernel_files)
list(TRANSFORM kernel_files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE header_folders)
list(APPEND header_folders common/core common/include suites/segments cpu/simd cpu/segments)
if(RUNGS_HAVE_CUDA)
  list(APPEND header_folders gpu/runtime gpu/device gpu/passes gpu/segments)
endif()
list(REMOVE_DUPLICATES header_folders)
foreach(folder IN LISTS header_folders)
  install(DIRECTORY ${folder}/ DESTINATION "${kernel_folder}/${folder}"
          FILES_MATCHING PATTERN *.h PATTERN *.cuh)
endforeach()
list(REMOVE_DUPLICATES kernel_files)
foreach(path IN LISTS kernel_files)
  get_filename_component(folder ${path} DIRECTORY)
  install(FILES ${path} DESTINATION "${kernel_folder}/${folder}")
endforeach()
install(FILES cmake/Cuda.cmake cmake/Operator.cmake DESTINATION "${package_folder}")

configure_package_config_file(packaging/rungs-config.cmake.in "${made}/rungs-config.cmake"
                              INSTALL_DESTINATION "${package_folder}" PATH_VARS kernel_folder
                              NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file("${made}/rungs-config-version.cmake"
                                 COMPATIBILITY SameMajorVersion)
install(EXPORT rungs NAMESPACE rungs:: FILE rungs-targets.cmake DESTINATION "${package_folder}")
install(FILES "${made}/rungs-config.cmake" "${made}/rungs-config-version.cmake"
        DESTINATION "${package_folder}")

file(RELATIVE_PATH pkgconfig_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(packaging/rungs.pc.in "${made}/rungs.pc" @ONLY)
install(FILES "${made}/rungs.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)

if(NOT RUNGS_PROGRAM)
  return()
endif()

install(TARGETS rungs)
install(FILES common/include/rungs_plugin.h common/include/rungs_problem.h
              common/include/rungs_lab.h TYPE INCLUDE)
install(FILES packaging/completion.bash RENAME rungs
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")

if(NOT manual)
  message(STATUS "No man page: the program writes it, and CMAKE_CROSSCOMPILING_EMULATOR is not set")
else()
  set(writer "${PROJECT_SOURCE_DIR}/packaging/write-manual")
  add_custom_command(OUTPUT "${made}/rungs.1"
                     COMMAND bash "${writer}" "${made}/rungs.1" ${CMAKE_CROSSCOMPILING_EMULATOR}
                             "$<TARGET_FILE:rungs>"
                     DEPENDS rungs "${writer}" packaging/manual.awk
                     COMMENT "Writing the man page" VERBATIM)
  add_custom_target(rungs_manual ALL DEPENDS "${made}/rungs.1")
  install(FILES "${made}/rungs.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
