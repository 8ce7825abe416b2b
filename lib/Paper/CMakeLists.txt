# The paper's method on plain graphs. The plugin uses none of it.

# Replay and training use the formats too, and must build without the two packages below.
dlhybrid_add_library(GraphFormats
  PHASES Formats
  LINK DLHybridGraph DLHybridSupport)

find_path(CADICAL_INCLUDE_DIR cadical.hpp)
find_library(CADICAL_LIBRARY cadical)
find_path(NAUTY_INCLUDE_DIR naututil.h PATH_SUFFIXES nauty)
find_path(NAUTY_CONFIG_DIR nauty.h PATH_SUFFIXES nauty)
find_library(NAUTY_LIBRARY nauty)
if(NOT CADICAL_INCLUDE_DIR OR NOT CADICAL_LIBRARY OR NOT NAUTY_INCLUDE_DIR OR NOT NAUTY_LIBRARY)
  message(STATUS "CaDiCaL (libcadical-dev) or nauty (libnauty2-dev) was not found: "
    "dlhybrid-color and dlhybrid-gen will not be built")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp Coloring/*.cpp)
dlhybrid_add_library(Paper ${sources}
  LINK DLHybridAllocator DLHybridGraphFormats ${CADICAL_LIBRARY} ${NAUTY_LIBRARY})
target_include_directories(DLHybridPaper SYSTEM PUBLIC
  ${CADICAL_INCLUDE_DIR} ${NAUTY_INCLUDE_DIR} ${NAUTY_CONFIG_DIR})
