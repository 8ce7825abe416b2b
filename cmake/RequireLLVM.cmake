# Finds a release of LLVM that we build for, or stops. A plugin only loads into the
# release it was built for.
include(${CMAKE_CURRENT_LIST_DIR}/LLVMReleases.cmake)
list(TRANSFORM DLHYBRID_LLVM_RELEASES PREPEND /usr/lib/llvm- OUTPUT_VARIABLE debian_folders)
find_package(LLVM CONFIG QUIET HINTS ${debian_folders})

list(JOIN DLHYBRID_LLVM_RELEASES " or " releases)
set(advice "Install llvm-${DLHYBRID_DEFAULT_LLVM}-dev, or set LLVM_DIR to its lib/cmake/llvm.")
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "DLHybrid needs LLVM ${releases} and found no LLVM. ${advice}")
endif()
if(NOT LLVM_VERSION_MAJOR IN_LIST DLHYBRID_LLVM_RELEASES)
  message(FATAL_ERROR "DLHybrid needs LLVM ${releases}, but ${LLVM_DIR} holds LLVM "
    "${LLVM_PACKAGE_VERSION}. ${advice}")
endif()
