# What `cmake --install` gives. Nothing records the prefix, so the installed tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(made "${PROJECT_BINARY_DIR}/packaging")

install(TARGETS rungs_library EXPORT rungs INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES common/include/rungs.h TYPE INCLUDE)
if(RUNGS_HAVE_CUDA)
  install(FILES common/include/rungs_cuda.h TYPE INCLUDE)
endif()

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/rungs")
configure_package_config_file(packaging/rungs-config.cmake.in "${made}/rungs-config.cmake"
                              INSTALL_DESTINATION "${package_folder}" NO_SET_AND_CHECK_MACRO)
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
install(FILES common/include/rungs_plugin.h TYPE INCLUDE)
install(FILES packaging/completion.bash RENAME rungs
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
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
