file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(DLHybridPluginObjects OBJECT ${sources})
target_link_libraries(DLHybridPluginObjects PUBLIC DLHybridPipeline)
# Every source gets the definitions, so that clang-tidy can read them as one.
set_property(SOURCE ${sources}
  PROPERTY COMPILE_DEFINITIONS DLHYBRID_VERSION="${PROJECT_VERSION}")
# The registry of allocators is a template's static member. Hidden, it would be
# our own copy and not the host's.
set_target_properties(DLHybridPluginObjects PROPERTIES CXX_VISIBILITY_PRESET default)

# The stamp names each built-in network: models/NAME.weights gives DLHYBRID_SHA256_NAME.
file(GLOB networks CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.weights)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${networks})
foreach(network IN LISTS networks)
  cmake_path(GET network STEM name)
  string(MAKE_C_IDENTIFIER ${name} name)
  string(TOUPPER ${name} name)
  file(SHA256 ${network} hash)
  set_property(SOURCE ${sources} APPEND
    PROPERTY COMPILE_DEFINITIONS DLHYBRID_SHA256_${name}="${hash}")
endforeach()

# LLVM's symbols come from the host, whichever copy of LLVM that is. They are weak, so
# that a host with another release reaches HostVersionCheck.cpp. Only objcopy can make
# them so, and only in an object file, hence the partial link.
set(CMAKE_EXE_LINKER_FLAGS "")
add_executable(DLHybridPartialLink)
target_link_libraries(DLHybridPartialLink PRIVATE DLHybridPluginObjects)
target_link_options(DLHybridPartialLink PRIVATE -r -nostdlib)
set_target_properties(DLHybridPartialLink PROPERTIES
  SUFFIX .o RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT Weakened.o
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy --wildcard --weaken-symbol=*4llvm*
    $<TARGET_FILE:DLHybridPartialLink> Weakened.o
  DEPENDS DLHybridPartialLink VERBATIM)

add_library(DLHybrid MODULE ${CMAKE_CURRENT_BINARY_DIR}/Weakened.o)
target_link_libraries(DLHybrid PRIVATE ${CMAKE_DL_LIBS})
# The host's options hold callbacks of ours until it exits.
target_link_options(DLHybrid PRIVATE LINKER:-z,nodelete)
set_target_properties(DLHybrid PROPERTIES LINKER_LANGUAGE CXX)

set(key ${PROJECT_BINARY_DIR}/lib/libDLHybrid.key)
add_custom_command(TARGET DLHybrid POST_BUILD BYPRODUCTS ${key} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPLUGIN=$<TARGET_FILE:DLHybrid> -DKEY=${key}
    -P ${PROJECT_SOURCE_DIR}/cmake/WriteCacheKey.cmake)
