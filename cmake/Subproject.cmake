# For FetchContent and add_subdirectory. The plugin runs inside the compiler, so
# it is built apart from the parent project: for this machine, optimized, and
# without the parent's flags, such as a sanitizer or another C++ library.
include(ExternalProject)
include(${CMAKE_CURRENT_LIST_DIR}/LLVMReleases.cmake)

# The plugin is for the project's own clang, if we build for that release.
set(llvm ${DLHYBRID_DEFAULT_LLVM})
foreach(language C CXX)
  if("${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}" MATCHES "^Clang ([0-9]+)")
    if(CMAKE_MATCH_1 IN_LIST DLHYBRID_LLVM_RELEASES)
      set(llvm ${CMAKE_MATCH_1})
      file(REAL_PATH ${CMAKE_${language}_COMPILER} clang)
      cmake_path(GET clang PARENT_PATH llvm_tools)
    endif()
  endif()
endforeach()
if(NOT LLVM_DIR AND EXISTS ${llvm_tools}/../lib/cmake/llvm)
  cmake_path(SET LLVM_DIR NORMALIZE ${llvm_tools}/../lib/cmake/llvm)
endif()

find_program(DLHYBRID_HOST_C_COMPILER NAMES clang-${llvm} cc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_program(DLHYBRID_HOST_CXX_COMPILER NAMES clang++-${llvm} c++ REQUIRED NO_CMAKE_FIND_ROOT_PATH)

set(settings
  -DCMAKE_BUILD_TYPE=Release
  -DCMAKE_C_COMPILER=${DLHYBRID_HOST_C_COMPILER}
  -DCMAKE_CXX_COMPILER=${DLHYBRID_HOST_CXX_COMPILER}
  -DDLHYBRID_BUILD_TESTS=OFF
  -DDLHYBRID_WITH_TORCH=${DLHYBRID_WITH_TORCH})
if(LLVM_DIR)
  list(APPEND settings -DLLVM_DIR=${LLVM_DIR})
endif()

set(targets DLHybrid DLHybridGnuLinker)
if(DLHYBRID_WITH_TORCH)
  list(APPEND targets DLHybridTorchModule)
endif()
if(CMAKE_GENERATOR MATCHES Ninja)
  set(generator Ninja)
  set(build ${CMAKE_COMMAND} --build . --target ${targets})
else()
  set(generator "Unix Makefiles")
  set(build "$(MAKE)" ${targets})
endif()

set(folder ${PROJECT_BINARY_DIR}/host)
set(plugin ${folder}/lib/libDLHybrid.so)
ExternalProject_Add(DLHybridHostBuild
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${folder}
  CONFIGURE_COMMAND ${CMAKE_COMMAND} -E env
    --unset=CFLAGS --unset=CXXFLAGS --unset=LDFLAGS --unset=CMAKE_TOOLCHAIN_FILE
    ${CMAKE_COMMAND} -G ${generator} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}
    ${settings} <SOURCE_DIR>
  CONFIGURE_HANDLED_BY_BUILD ON
  BUILD_COMMAND ${build}
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${plugin}
  USES_TERMINAL_BUILD ON
  INSTALL_COMMAND ""
  EXCLUDE_FROM_ALL ON)

# The plugin does not exist yet, so its sources stand for it in the cache key.
file(GLOB_RECURSE sources ${PROJECT_SOURCE_DIR}/include/*
  ${PROJECT_SOURCE_DIR}/lib/* ${PROJECT_SOURCE_DIR}/models/*.weights)
add_library(DLHybrid::Plugin MODULE IMPORTED GLOBAL)
set_target_properties(DLHybrid::Plugin PROPERTIES
  IMPORTED_LOCATION ${plugin}
  DLHYBRID_LLVM_MAJOR ${llvm}
  DLHYBRID_KEY_FILES "${sources}")
add_dependencies(DLHybrid::Plugin DLHybridHostBuild)

include(${CMAKE_CURRENT_LIST_DIR}/package/DLHybridEnable.cmake)
