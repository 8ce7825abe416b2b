find_path(NAUTY_INCLUDE_DIR naututil.h PATH_SUFFIXES nauty)
find_path(NAUTY_CONFIG_DIR nauty.h PATH_SUFFIXES nauty)
find_library(NAUTY_LIBRARY nauty)
if(NOT NAUTY_INCLUDE_DIR OR NOT NAUTY_LIBRARY)
  message(STATUS "nauty (libnauty2-dev) was not found: "
    "dlhybrid-color and dlhybrid-gen will not be built")
  return()
endif()
if(NOT TARGET DLHybridColoring)
  return()
endif()

dlhybrid_add_library(Paper Generator.cpp GraphFile.cpp Nauty.cpp RandomGraphs.cpp Report.cpp
  LINK DLHybridAllocator DLHybridColoring DLHybridGraphFormats ${NAUTY_LIBRARY})
target_include_directories(DLHybridPaper SYSTEM PUBLIC
  ${NAUTY_INCLUDE_DIR} ${NAUTY_CONFIG_DIR})
