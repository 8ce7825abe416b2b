# find_package(DLHybrid) gives dlhybrid_enable() and the target DLHybrid::Plugin.
# The component Libraries adds DLHybrid::Allocator, DLHybrid::Model and what they
# need, for programs that call the allocator themselves.
get_filename_component(DLHybrid_PLUGIN "${CMAKE_CURRENT_LIST_DIR}/../../libDLHybrid.so" ABSOLUTE)
if(NOT EXISTS "${DLHybrid_PLUGIN}")
  set(DLHybrid_FOUND FALSE)
  set(DLHybrid_NOT_FOUND_MESSAGE "${DLHybrid_PLUGIN} is missing: build or install it.")
  return()
endif()

if(NOT TARGET DLHybrid::Plugin)
  add_library(DLHybrid::Plugin MODULE IMPORTED)
  set_target_properties(DLHybrid::Plugin PROPERTIES
    IMPORTED_LOCATION "${DLHybrid_PLUGIN}"
    DLHYBRID_LLVM_MAJOR @LLVM_VERSION_MAJOR@
    DLHYBRID_KEY_FILES "${DLHybrid_PLUGIN}")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/DLHybridEnable.cmake")

foreach(_dlhybrid_component IN LISTS DLHybrid_FIND_COMPONENTS)
  include("${CMAKE_CURRENT_LIST_DIR}/DLHybrid${_dlhybrid_component}.cmake"
    OPTIONAL RESULT_VARIABLE DLHybrid_${_dlhybrid_component}_FOUND)
  if(NOT DLHybrid_${_dlhybrid_component}_FOUND AND DLHybrid_FIND_REQUIRED_${_dlhybrid_component})
    set(DLHybrid_FOUND FALSE)
    set(DLHybrid_NOT_FOUND_MESSAGE "The component ${_dlhybrid_component} is not installed.")
  endif()
endforeach()
