# A toolchain file for Debian's aarch64 cross compiler; docs/install.md has the commands.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(RUNGS_CUDA OFF CACHE BOOL "Build the GPU rungs where nvcc is found")

# CMAKE_SYSROOT, if given, is a folder of unpacked arm64 packages.
if(CMAKE_SYSROOT)
  set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
  foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
  endforeach()
  set(ENV{PKG_CONFIG_SYSROOT_DIR} "${CMAKE_SYSROOT}")
  set(loader_prefix "${CMAKE_SYSROOT}")
else()
  set(loader_prefix /usr/aarch64-linux-gnu)
endif()
set(ENV{PKG_CONFIG_LIBDIR} "${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu/pkgconfig")

find_program(RUNGS_QEMU NAMES qemu-aarch64 qemu-aarch64-static)
if(RUNGS_QEMU)
  set(CMAKE_CROSSCOMPILING_EMULATOR "${RUNGS_QEMU}" -L "${loader_prefix}")
endif()
