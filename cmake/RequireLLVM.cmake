# Finds LLVM 22, or stops. A plugin only loads into the release it was built for.
find_package(LLVM CONFIG QUIET HINTS /usr/lib/llvm-22)
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "DLHybrid needs LLVM 22 and found no LLVM. "
    "Install llvm-22-dev, or set LLVM_DIR to LLVM 22's lib/cmake/llvm.")
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "DLHybrid needs LLVM 22, but ${LLVM_DIR} holds LLVM "
    "${LLVM_PACKAGE_VERSION}. Install llvm-22-dev, or set LLVM_DIR to LLVM 22's "
    "lib/cmake/llvm.")
endif()
